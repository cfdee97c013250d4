"""Keeping other people's text from acting on a screen."""

import unicodedata

# Invisible, but part of how some scripts, emoji and flags are written.
_JOINERS = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))


def printable(text: str) -> str:
    """One line, without control characters or changes of direction."""
    if text.isprintable():
        return text
    kept = (
        " " if character.isspace() else character
        for character in text
        if character.isspace() or character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept)
