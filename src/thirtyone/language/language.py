"""Looking up a language among the compiled catalogues."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal

# Installing the package compiles each file of `catalogues` into here, and so does `make words`.
FOLDER = Path(__file__).parent / "compiled"

# A client that sets `suits` draws cards itself, so each card in a sentence is sent as its code between these marks.
CARD_START, CARD_END = "\ufff9", "\ufffb"

Suits = Literal["french", "german"]


class Language:
    """A catalogue, and the suits of the reader's deck. `language_for` returns cached instances."""

    def __init__(self, code: str, translations: NullTranslations, suits: Suits | None) -> None:
        self.code, self.translations, self.suits = code, translations, suits

    def __repr__(self) -> str:
        return f"Language({self.code!r}, suits={self.suits!r})"


@cache
def codes() -> tuple[str, ...]:
    """Return the codes of the available languages, English first."""
    return ("en", *sorted(path.stem for path in FOLDER.glob("*.mo")))


def best_code(wanted: Iterable[str]) -> str | None:
    """Return the code of the first available language among names such as "de-AT" or "de_AT.UTF-8"."""
    known = {code.lower(): code for code in codes()}
    for name in wanted:
        tag = re.split(r"[.@]", name.strip().lower().replace("_", "-"))[0]
        if code := known.get(tag) or known.get(tag.partition("-")[0]):
            return code
    return None


def language_for(wanted: str | None, suits: Suits | None = None) -> Language:
    """Return the available language closest to `wanted`, falling back to English."""
    return _language(best_code([wanted or "en"]) or "en", suits)


@cache
def _language(code: str, suits: Suits | None) -> Language:
    if code == "en":
        return Language(code, NullTranslations(), suits)
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return Language(code, GNUTranslations(file), suits)


ENGLISH = _language("en", None)
