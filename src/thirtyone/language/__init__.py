"""Holds text that can be said in any language, and the catalogues that say it. It needs only the standard library."""

from thirtyone.language.language import ENGLISH, Language
from thirtyone.language.phrases import (
    AllOf,
    BySuits,
    OneOf,
    Percent,
    Phrase,
    Problem,
    Spaced,
    Spelled,
    Verbatim,
    phrase_of,
    tr,
    trc,
    trn,
)

__all__ = [
    *("ENGLISH", "AllOf", "BySuits", "Language", "OneOf", "Percent", "Phrase", "Problem", "Spaced", "Spelled"),
    *("Verbatim", "phrase_of", "tr", "trc", "trn"),
]
