"""Finds a reader's language among the compiled catalogues."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal

# Installing the package compiles each file of `catalogues` into here, and so does `make words`.
FOLDER = Path(__file__).parent / "compiled"

# A reader who names the suits of its deck draws cards itself, so each card in a sentence is its code between these.
CARD_START, CARD_END = "\ufff9", "\ufffb"

Suits = Literal["french", "german"]


class Language:
    """Says how one reader is spoken to. `language_for` makes each only once."""

    def __init__(self, code: str, translations: NullTranslations, suits: Suits | None) -> None:
        self.code, self.translations, self.suits = code, translations, suits

    def __repr__(self) -> str:
        return f"Language({self.code!r}, suits={self.suits!r})"


@cache
def codes() -> tuple[str, ...]:
    """List the languages that can be spoken, English first."""
    return ("en", *sorted(path.stem for path in FOLDER.glob("*.mo")))


def best_code(wanted: Iterable[str]) -> str | None:
    """Give the first of the wanted languages that can be spoken. They are written like "de-AT" or "de_AT.UTF-8"."""
    known = {code.lower(): code for code in codes()}
    for name in wanted:
        tag = re.split(r"[.@]", name.strip().lower().replace("_", "-"))[0]
        if code := known.get(tag) or known.get(tag.partition("-")[0]):
            return code
    return None


def language_for(wanted: str | None, suits: Suits | None = None) -> Language:
    """Give the nearest language to the wanted one, which is English if there is no other."""
    return _language(best_code([wanted or "en"]) or "en", suits)


@cache
def _language(code: str, suits: Suits | None) -> Language:
    if code == "en":
        return Language(code, NullTranslations(), suits)
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return Language(code, GNUTranslations(file), suits)


ENGLISH = _language("en", None)
