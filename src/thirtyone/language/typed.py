"""Reads the words that a player types, whatever their case and accents."""

import unicodedata

from thirtyone.language.language import ENGLISH, Language
from thirtyone.language.phrases import Phrase

# These letters are not a plain letter with an accent, so Unicode does not take them apart.
_UNACCENTED = str.maketrans({"ı": "i", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'"})


def folded(text: str) -> str:
    """Put text in lower case, without accents, full-width forms or invisible marks."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED)
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def typed_words(entry: Phrase, language: Language) -> list[str]:
    """Give the words that an entry lists between commas, folded. The English ones always count too."""
    listed = f"{entry.said_in(ENGLISH)},{entry.said_in(language)}".split(",")
    return list(dict.fromkeys(word for each in listed if (word := folded(each).strip())))
