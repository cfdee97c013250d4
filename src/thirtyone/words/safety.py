"""Sanitising text for display, and fitting it to limited encodings."""

import unicodedata

# These are invisible, but part of how some scripts, emoji and flags are written.
_JOINERS = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))
NO_BREAK = "\u00a0"
_ASCII = str.maketrans(dict(zip("♣♦♥♠●○▸─·▁▂▃▄▅▆▇█", "CDHS*.>--_.-=+*#@", strict=True)) | {"½": ".5", "±": "+-"})
_LETTERS = {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss", "œ": "oe", "Œ": "Oe"}
_PUNCTUATION = str.maketrans("„“”«»‚‘’–—−", '"""""\'\'\'---', "¿¡")
_SPELLED_OUT = str.maketrans(_LETTERS) | _PUNCTUATION


def printable(text: str) -> str:
    """Return text as one line, without control characters or bidirectional overrides."""
    if text.isprintable():
        return text
    kept = (
        " " if character.isspace() and character != NO_BREAK else character
        for character in text
        if character.isspace() or character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept)


def has_symbols(encoding: str) -> bool:
    """Return whether an encoding has the suit symbols and box-drawing characters."""
    return "?" not in "♥╭●▸".encode(encoding, "replace").decode(encoding)


def without_symbols(text: str) -> str:
    """Replace suit symbols with letters, and other symbols with ASCII."""
    return text.translate(_ASCII)


def without_accents(text: str) -> str:
    """Transliterate Latin letters and punctuation to ASCII, as in "Koenig". Other scripts are unchanged."""
    return "".join(map(_without_accent, text.translate(_SPELLED_OUT)))


def _without_accent(character: str) -> str:
    bare = "".join(part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part))
    return bare if bare.isascii() else character


def legible(text: str, encoding: str) -> str:
    """Replace each character that an encoding lacks by the nearest that it has."""
    if text.isascii():
        return text
    nearest = (each if each.encode(encoding, "ignore") else without_accents(each) for each in text)
    return "".join(nearest).encode(encoding, "replace").decode(encoding)
