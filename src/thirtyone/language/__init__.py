"""Holds text that can be said in any language, and the catalogues that say it. It needs only the standard library."""

from thirtyone.language.language import ENGLISH, Language, language_for
from thirtyone.language.phrases import (
    AllOf,
    BySuits,
    Entry,
    OneOf,
    Percent,
    Phrase,
    Problem,
    Spaced,
    Spelled,
    Verbatim,
    phrase_of,
    say,
    tr,
    trc,
    trn,
)

__all__ = [
    "ENGLISH",
    "AllOf",
    "BySuits",
    "Entry",
    "Language",
    "OneOf",
    "Percent",
    "Phrase",
    "Problem",
    "Spaced",
    "Spelled",
    "Verbatim",
    "language_for",
    "phrase_of",
    "say",
    "tr",
    "trc",
    "trn",
]
