"""Matching typed words, regardless of case and accents."""

import unicodedata

from thirtyone.language.language import ENGLISH, Language
from thirtyone.language.phrases import Phrase

# These letters are not a plain letter with an accent, so Unicode does not take them apart.
_UNACCENTED = str.maketrans({"ı": "i", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'"})


def folded(text: str) -> str:
    """Return text in lower case, without accents, full-width forms or invisible marks."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED)
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def typed_words(entry: Phrase, language: Language) -> list[str]:
    """Return the comma-separated words of an entry, in English and in `language`, normalised by `folded`."""
    listed = f"{entry.said_in(ENGLISH)},{entry.said_in(language)}".split(",")
    return list(dict.fromkeys(word for each in listed if (word := folded(each).strip())))
