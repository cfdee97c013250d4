"""Keeps other people's text from acting on a screen."""

import unicodedata

# These are invisible, but part of how some scripts, emoji and flags are written.
_JOINERS = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))
_ASCII = str.maketrans(dict(zip("♣♦♥♠●○▸─·▁▂▃▄▅▆▇█", "CDHS*.>--_.-=+*#@", strict=True)) | {"½": ".5", "±": "+-"})


def printable(text: str) -> str:
    """Make text one line, without control characters or changes of direction."""
    if text.isprintable():
        return text
    kept = (
        " " if character.isspace() else character
        for character in text
        if character.isspace() or character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept)


def has_symbols(encoding: str) -> bool:
    """Say whether suits and the lines of cards can be written in an encoding."""
    return "?" not in "♥╭●▸".encode(encoding, "replace").decode(encoding)


def without_symbols(text: str) -> str:
    """Write suits as letters, and the other signs as ASCII."""
    return text.translate(_ASCII)


def error_line(text: str, encoding: str) -> str:
    """Make a message safe, and legible in `encoding`."""
    text = printable(text) if has_symbols(encoding) else without_symbols(printable(text))
    return text.encode(encoding, "replace").decode(encoding)
