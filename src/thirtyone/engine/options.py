"""The description of a house rule, and the parsing of its values."""

from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import dataclass
from numbers import Real

from thirtyone.engine.errors import quote, quoted
from thirtyone.language import OneOf, Phrase, Problem, phrase_of, tr

Value = bool | int | float | str


class BadValue(Problem):
    """Raised for an invalid value of the option `key`."""

    def __init__(self, phrase: Phrase, for_programs: str | None = None, key: str = "") -> None:
        super().__init__(phrase, for_programs)
        self.key = key


def message_with_key(error: ValueError) -> Phrase:
    """Return an error's message. For a `BadValue`, add the option's name as it is typed."""
    if isinstance(error, BadValue):
        # Translators: {key} is a house rule as it is typed, such as lap_limit.
        return tr("{problem} (option {key})", problem=error.phrase, key=error.key)
    return phrase_of(error)


@dataclass(frozen=True)
class Option:
    """One house rule. `values` is `bool`, a range of whole numbers, or each choice with a label for people."""

    name: str
    label: Phrase
    help: Phrase
    values: type[bool] | range | Mapping[Value, Phrase]
    exchange: str | None  # the only form of the game in which the option has an effect

    @property
    def allowed(self) -> str:
        """The allowed values, described in English."""
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return str(OneOf(map(str, self.values))) if isinstance(self.values, Mapping) else "true or false"

    def read(self, given: object) -> Value:
        """Return the allowed value that `given` stands for, or raise `BadValue`. Strings are parsed."""
        value = normalise(given) if isinstance(given, str) else given
        if not isinstance(self.values, range | Mapping):
            value = ConfigParser.BOOLEAN_STATES.get(value) if isinstance(value, str) else value
            if isinstance(value, bool):
                return value
        elif isinstance(value, str | int | float | Real) and not isinstance(value, bool):
            number = read_number(given) if isinstance(given, str) else value
            for choice in self.values:
                if choice in (value, number):
                    return choice
        raise BadValue(self._refusal(given), f"{self.name} must be {self.allowed}, not {quote(given)}", self.name)

    def _refusal(self, given: object) -> Phrase:
        """Return the error message for players, which uses the option's label."""
        if isinstance(self.values, range):
            # Translators: {option} is the label of a house rule, such as "Lap limit".
            refusal = tr("{option} must be a whole number from {lowest} to {highest}, not {given}")
            return refusal.given(option=self.label, lowest=self.values[0], highest=self.values[-1], given=quoted(given))
        values = OneOf(map(str, self.values) if isinstance(self.values, Mapping) else ("true", "false"))
        return tr("{option} must be {values}, not {given}", option=self.label, values=values, given=quoted(given))


def normalise(name: str) -> str:
    """Return a typed name or choice as an identifier: "Best-Suit" becomes "best_suit"."""
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def read_number(text: str) -> float | None:
    try:
        return float(text.replace("½", ".5").replace(",5", ".5"))
    except ValueError:
        return None
