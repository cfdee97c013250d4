"""Lazily translated strings.

A catalogue entry's id is its English text. `make words` extracts entries from calls of `tr`, `trc` and `trn`, so the
text must be a literal. A comment above the call that starts with "Translators:" is extracted with it.
"""

from collections.abc import Iterable
from typing import Any, NoReturn

from thirtyone.language.language import ENGLISH, Language


class Phrase:
    """An immutable string that is translated when it is shown. `str` returns the English.

    `parts` holds the arguments that it was made from.
    """

    __slots__ = ("_said", "parts")

    def __init__(self, *parts: Any) -> None:
        self.parts = parts
        self._said: tuple[Language, str] | None = None

    def said_in(self, language: Language) -> str:
        # The last result is cached, because a phrase is often sent to several readers of one language in a row.
        if self._said is None or self._said[0] is not language:
            self._said = language, self._say(language, *self.parts)
        return self._said[1]

    def _say(self, language: Language, *parts: Any) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.said_in(ENGLISH)

    def __format__(self, _: str) -> NoReturn:
        raise TypeError(f"{self!r} would stay English inside other text: make that one entry with a placeholder")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.parts!r}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.parts


def say(value: Any, language: Language) -> str:
    """Format a string, a number, or an object with a `said_in` method, such as a phrase or a card."""
    if type(value) is str:
        return value
    if isinstance(value, int | float):
        # The only fraction in the game is the half of 30½.
        return f"{int(value)}½" if value % 1 == 0.5 else f"{value:g}" if value % 1 else str(int(value))
    said: str = value.said_in(language)
    return said


class Entry(Phrase):
    """A catalogue entry, whose `parts` are its context, text, plural text, count and placeholder values."""

    __slots__ = ()

    def given(self, **values: object) -> "Entry":
        """Return a copy with more placeholders filled in."""
        *entry, known = self.parts
        return Entry(*entry, known | values)

    def __hash__(self) -> int:
        # The values are left out, so that an entry can be hashed before they are all filled in.
        return hash(self.parts[:-1])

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
    """Return a translatable string, like `gettext`. It should be a whole sentence or label."""
    return Entry(None, text, None, None, values)


def trc(context: str, text: str, /, **values: object) -> Entry:
    """Like `tr`, with a context for text that is ambiguous by itself, as in `pgettext`."""
    return Entry(context, text, None, None, values)


def trn(one: str, several: str, count: int, /, **values: object) -> Entry:
    """Like `tr`, with plural forms, as in `ngettext`. The placeholder `{count}` defaults to `count`."""
    return Entry(None, one, several, count, {"count": count} | values)


class Verbatim(Phrase):
    """Text that needs no translation."""

    def _say(self, language: Language, *parts: Any) -> str:
        return say(parts[0], language)


class _Items(Phrase):
    def __init__(self, items: Iterable[object]) -> None:
        super().__init__(tuple(items))


class Spaced(_Items):
    """Items joined by spaces, such as cards or whole sentences."""

    def _say(self, language: Language, *parts: Any) -> str:
        return " ".join([say(item, language) for item in parts[0]])


class AllOf(_Items):
    """A list such as "Ann, Bo and Cy"."""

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
    """A list such as "draw, take or pass"."""

    def _ends(self) -> tuple[Entry, Entry, Entry]:
        return (
            trc("list", "{most} or {last}"),
            trc("list, changed", "{most} or {last}"),
            trc("typed beginnings that change or", "-"),
        )


class Spelled(Phrase):
    """A count, spelled out from two to nine. It is capitalised at the start of a sentence."""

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


# Translators: This is a number with decimals, such as 2.5.
DECIMAL = trc("number", "{whole}.{fraction}")


class Percent(Phrase):
    """A fraction from 0 to 1, shown as a percentage."""

    def __init__(self, share: float, decimals: int = 0) -> None:
        super().__init__(share, decimals)

    def _say(self, language: Language, *parts: Any) -> str:
        share, decimals = parts
        whole, _, fraction = f"{100 * share:.{decimals}f}".partition(".")
        number = DECIMAL.given(whole=whole, fraction=fraction) if fraction else whole
        return trc("number", "{number}%", number=number).said_in(language)


class BySuits(Phrase):
    """One phrase for readers who use French suits, and another for those who use German suits."""

    def __init__(self, french: Phrase, german: Phrase) -> None:
        super().__init__(french, german)

    def _say(self, language: Language, *parts: Any) -> str:
        return say(parts[language.suits == "german"], language)


class Problem(ValueError):
    """An error with a translatable message. `str` returns `for_programs` if it is given, or else the English."""

    def __init__(self, phrase: Phrase | str, for_programs: str | None = None) -> None:
        super().__init__(for_programs or str(phrase))
        self.phrase = phrase


def phrase_of(error: Exception) -> Phrase:
    """Return an error's message for a player."""
    phrase = getattr(error, "phrase", str(error))
    return phrase if isinstance(phrase, Phrase) else Verbatim(phrase)
