"""Translatable text and the gettext catalogues. This package needs only the standard library."""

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
