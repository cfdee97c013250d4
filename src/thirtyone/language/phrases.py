"""Holds what is to be said as a code with arguments, until it reaches a reader.

The code of a catalogue entry is its English text. `make words` finds entries by the calls of `tr`, `trc` and `trn`, so
their text must be written out in the call. A comment above one that starts with "Translators:" goes with it.
"""

from collections.abc import Iterable
from typing import Any, NoReturn

from thirtyone.language.language import ENGLISH, Language


class Phrase:
    """Is text in no language yet. It is immutable, and `str` gives its English."""

    __slots__ = ("_parts", "_said")

    def __init__(self, *parts: Any) -> None:
        self._parts = parts
        self._said: tuple[Language, str] | None = None

    def said_in(self, language: Language) -> str:
        # One phrase often goes to several readers of one language in a row.
        if self._said is None or self._said[0] is not language:
            self._said = language, self._say(language, *self._parts)
        return self._said[1]

    def _say(self, language: Language, *parts: Any) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.said_in(ENGLISH)

    def __format__(self, _: str) -> NoReturn:
        raise TypeError(f"{self!r} would stay English inside other text: make that one entry with a placeholder")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._parts!r}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._parts == other._parts

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._parts


def say(value: Any, language: Language) -> str:
    """Put an argument into words: text, a number, or anything with `said_in`, such as a phrase or a card."""
    if type(value) is str:
        return value
    if isinstance(value, int | float):
        # The only fraction in the game is the half of 30½.
        return f"{int(value)}½" if value % 1 == 0.5 else f"{value:g}" if value % 1 else str(int(value))
    said: str = value.said_in(language)
    return said


class Entry(Phrase):
    """Is one entry of the catalogues, with the values of its placeholders."""

    __slots__ = ()

    def given(self, **values: object) -> "Entry":
        """Fill in placeholders later, for an entry that was chosen from several."""
        *entry, known = self._parts
        return Entry(*entry, known | values)

    def _say(self, language: Language, *parts: Any) -> str:
        context, text, plural, count, values = parts
        if plural:
            text = language.translations.ngettext(text, plural, count)
        else:
            text = language.translations.pgettext(context, text) if context else language.translations.gettext(text)
        if not values:
            return str(text)
        said = {}
        for name, value in values.items():
            said[name] = say(value, language)
            if type(value) is Spelled and text.startswith(f"{{{name}}}") and text.endswith("."):
                said[name] = said[name].capitalize()
        return str(text.format_map(said))


def tr(text: str, /, **values: object) -> Entry:
    """Give an entry, which should be a whole sentence or label."""
    return Entry(None, text, None, None, values)


def trc(context: str, text: str, /, **values: object) -> Entry:
    """Give an entry whose English is the same as another's, or says too little by itself."""
    return Entry(context, text, None, None, values)


def trn(one: str, several: str, count: int, /, **values: object) -> Entry:
    """Give an entry with plural forms. Its placeholder `{count}` is the count in digits, unless that is given."""
    return Entry(None, one, several, count, {"count": count} | values)


class Verbatim(Phrase):
    """Is text that is already in its reader's language, or that is in none."""

    __slots__ = ()

    def _say(self, language: Language, *parts: Any) -> str:
        return say(parts[0], language)


class _Items(Phrase):
    __slots__ = ()

    def __init__(self, items: Iterable[object]) -> None:
        super().__init__(tuple(items))


class Spaced(_Items):
    """Is a row of cards, or several whole sentences."""

    __slots__ = ()

    def _say(self, language: Language, *parts: Any) -> str:
        return " ".join([say(item, language) for item in parts[0]])


class AllOf(_Items):
    """Is a list such as "Ann, Bo and Cy"."""

    __slots__ = ()

    def _ends(self) -> tuple[Entry, Entry, Entry]:
        return (
            # Translators: This ends a list. {most} is one item, or several between commas.
            trc("list", "{most} and {last}"),
            # Translators: Where the word changes before some sounds, as Spanish y does to e, give that form here.
            trc("list, changed", "{most} and {last}"),
            # Translators: List the beginnings of {last} that change "and", between commas, or leave the dash.
            trc("typed beginnings that change and", "-"),
        )

    def _say(self, language: Language, *parts: Any) -> str:
        *most, last = [say(item, language) for item in parts[0]]
        if not most:
            return last
        usual, changed, beginnings = self._ends()
        letters = "".join(filter(str.isalnum, last)).lower()
        end = changed if letters.startswith(tuple(beginnings.said_in(language).replace(" ", "").split(","))) else usual
        return end.given(most=", ".join(most), last=last).said_in(language)


class OneOf(AllOf):
    """Is a list such as "draw, take or pass"."""

    __slots__ = ()

    def _ends(self) -> tuple[Entry, Entry, Entry]:
        return (
            trc("list", "{most} or {last}"),
            trc("list, changed", "{most} or {last}"),
            trc("typed beginnings that change or", "-"),
        )


class Spelled(Phrase):
    """Is a count, in words from two to nine. It gets a capital where it starts a sentence."""

    __slots__ = ()

    def _say(self, language: Language, *parts: Any) -> str:
        return say(_NUMBERS.get(parts[0], parts[0]), language)


_NUMBERS = {
    2: trc("number", "two"),
    3: trc("number", "three"),
    4: trc("number", "four"),
    5: trc("number", "five"),
    6: trc("number", "six"),
    7: trc("number", "seven"),
    8: trc("number", "eight"),
    9: trc("number", "nine"),
}


class Percent(Phrase):
    """Is a share from 0 to 1, written in per cent."""

    __slots__ = ()

    def __init__(self, share: float, decimals: int = 0) -> None:
        super().__init__(share, decimals)

    def _say(self, language: Language, *parts: Any) -> str:
        share, decimals = parts
        whole, _, fraction = f"{100 * share:.{decimals}f}".partition(".")
        # Translators: This is a number with decimals, such as 2.5.
        number = trc("number", "{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole
        return trc("number", "{number}%", number=number).said_in(language)


class BySuits(Phrase):
    """Is one phrase for a reader with French suits, and another for one with German suits."""

    __slots__ = ()

    def __init__(self, french: Phrase, german: Phrase) -> None:
        super().__init__(french, german)

    def _say(self, language: Language, *parts: Any) -> str:
        return say(parts[language.suits == "german"], language)


class Problem(ValueError):
    """Is an error that a player may be shown. A program sees its English, or else `for_programs`."""

    def __init__(self, phrase: Phrase | str, for_programs: str | None = None) -> None:
        super().__init__(for_programs or str(phrase))
        self.phrase = phrase


def phrase_of(error: Exception) -> Phrase:
    """Give what a player is told of an error."""
    phrase = getattr(error, "phrase", str(error))
    return phrase if isinstance(phrase, Phrase) else Verbatim(phrase)
