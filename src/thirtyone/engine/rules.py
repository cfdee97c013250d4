"""The house rules. Command-line options, the page's form and the kernel's rules are derived from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from thirtyone.engine.errors import quote, quoted, unknown
from thirtyone.engine.options import Option, Value, normalise
from thirtyone.language import Phrase, Problem, tr, trc

MIN_PLAYERS = 2
MAX_PLAYERS = 9
_PLAIN = frozenset((bool, int, float, str))


def _option(default: Value, label: Phrase, help: Phrase, values: object = bool, exchange: str | None = None) -> Any:
    return field(default=default, metadata={"label": label, "help": help, "values": values, "exchange": exchange})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """An immutable set of house rules. The defaults are the preset `draw`.

    >>> rules = Rules.preset("widow", lives=2)
    >>> rules.exchange, rules.lives, rules.replace(lives=5).lives
    ('widow', 2, 5)
    >>> Rules.from_dict(rules.to_dict()) == Rules.from_dict({"preset": "widow", "lives": 2}) == rules
    True
    """

    exchange: str = _option(
        "pile",
        tr("Where new cards come from"),
        tr("A stock and a discard pile, or three cards on the table, the widow."),
        {"pile": tr("Stock and discard pile"), "widow": tr("A widow of three cards")},
    )
    deck: int = _option(
        52,
        tr("Deck"),
        tr("The 36-card deck runs from six to ace, and the 32-card deck from seven."),
        {52: tr("52 cards"), 36: tr("36 cards"), 32: tr("32 cards")},
    )
    lives: int = _option(
        3, trc("a house rule", "Lives"), tr("How many lives, or tokens, each player starts with."), range(1, 21)
    )
    on_the_bus: bool = _option(
        False, trc("a house rule", "On the bus"), tr("A player with no lives left plays on until the next loss.")
    )
    best_suit: bool = _option(
        True,
        tr("Best suit counts"),
        tr("An odd card counts when it is worth at least as much as a suited pair. Off, the pair always counts."),
    )
    three_of_a_kind: float = _option(
        0,
        tr("Three of a kind"),
        tr("What three cards of one rank are worth."),
        {0: tr("Nothing special"), 30: tr("Worth 30"), 30.5: tr("Worth 30½")},
    )
    three_aces: bool = _option(
        False, tr("Three aces"), tr("Three aces are worth 32 and end the round: all others pay.")
    )
    blitz_charges: str = _option(
        "all",
        tr("Who pays for a 31"),
        tr("Who pays when someone holds 31, a blitz."),
        {"all": tr("Everyone else"), "lowest": tr("The lowest hand")},
    )
    knock_penalty: int = _option(
        2,
        tr("A losing knocker pays"),
        tr("The price of knocking with the lowest hand."),
        {1: trc("lives paid", "One"), 2: trc("lives paid", "Two")},
    )
    first_lap_knock: bool = _option(
        True, tr("Knock in the first lap"), tr("A player may knock before everyone has had a turn.")
    )
    knock_minimum: int = _option(0, tr("Lowest hand that may knock"), tr("At 0, any hand may knock."), range(31))
    ties: str = _option(
        "high_card",
        tr("A tie for lowest"),
        tr("Whether the ranks of the cards that count break a tie."),
        {"high_card": tr("The high card wins"), "all_lose": tr("All who tie lose")},
    )
    tied_knocker: str = _option(
        "pays",
        tr("A knocker in a losing tie"),
        tr("Who pays when the knocker is one of several losers."),
        {
            "pays": tr("All pay, the knocker in full"),
            "even": tr("All pay one"),
            "safe": tr("The knocker is safe"),
            "alone": tr("Only the knocker pays"),
        },
    )
    throw_back: bool = _option(
        True, tr("Throw back"), tr("The card just taken from the pile may be discarded again."), exchange="pile"
    )
    empty_stock: str = _option(
        "reshuffle",
        tr("When the stock runs out"),
        tr("What happens when a turn is about to begin and the stock is empty."),
        {
            "reshuffle": tr("Reshuffle the discards"),
            "showdown": trc("what happens then", "Showdown"),
            "redeal": tr("Deal again"),
        },
        "pile",
    )
    opening: str = _option(
        "first",
        tr("Who may swap blind"),
        tr("Who may take the widow unseen before it is turned up."),
        {"first": tr("The dealer's left"), "dealer": tr("The dealer"), "none": tr("Nobody")},
        "widow",
    )
    all_pass: str = _option(
        "showdown",
        tr("When everyone passes"),
        tr("What happens when all pass in a row and nobody has knocked."),
        {"showdown": trc("what happens then", "Showdown"), "new_widow": tr("Turn up a new widow")},
        "widow",
    )
    lap_limit: int = _option(
        30, tr("Lap limit"), tr("After this many laps with no knock, there is a showdown."), range(1, 1001)
    )
    knock_after_move: bool = _option(
        False, tr("Knock after a move"), tr("A player may discard or swap and then knock, all in one turn.")
    )
    low_widow: str = _option(
        "keep",
        tr("A widow of 7, 8 and 9"),
        tr("What happens when a turn is about to begin and the widow is a 7, an 8 and a 9."),
        {"keep": trc("what happens then", "It stays"), "replace": tr("Turn up a new widow")},
        "widow",
    )
    passing: str = _option(
        "free",
        trc("a house rule", "Passing"),
        tr("Whether a player may pass, and whether they move again afterwards."),
        {
            "free": tr("At any time"),
            "never": tr("Never: swap or knock"),
            "final": tr("A pass is final, and nobody knocks"),
        },
        "widow",
    )
    swap_all: str = _option(
        "free",
        tr("Swapping all three"),
        tr("Whether a player may take the whole widow on a turn, and swap again afterwards."),
        {"free": tr("At any time"), "last": tr("It is your last swap"), "never": tr("Not allowed")},
        "widow",
    )
    blitz_last_turn: bool = _option(
        False, tr("A last turn after a 31"), tr("Whoever makes 31 shows it, and the others get one more turn.")
    )
    showdown_charges: str = _option(
        "lowest",
        tr("Who pays at a showdown"),
        tr("Whether only the lowest hand loses, or only the highest is safe."),
        {"lowest": tr("The lowest hand"), "all_but_highest": tr("All but the highest hand")},
    )
    round_limit: int = _option(
        0, tr("Round limit"), tr("After this many rounds the most lives win. At 0, there is no limit."), range(101)
    )

    @property
    def pass_is_final(self) -> bool:
        """Whether a player who passes stands for the rest of the round. Nobody knocks in such a game."""
        return self.passing == "final" and self.exchange == "widow"

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            object.__setattr__(self, name, option.read(getattr(self, name)))

    @classmethod
    def preset(cls, name: str = "draw", /, **changes: object) -> "Rules":
        """Return the preset `name`, with any options changed."""
        key = name.strip().lower() if isinstance(name, str) else None
        if key not in PRESETS:
            raise Problem(unknown("preset", name, PRESETS))
        return PRESETS[key].replace(**changes)

    @classmethod
    def from_dict(cls, options: Mapping[str, object]) -> "Rules":
        """Return the rules for a dict of options, which change the `preset` among them, or else `draw`."""
        if not isinstance(options, Mapping):
            raise Problem(tr("rules are a table of options, not {given}", given=quoted(options)))
        # A table reads its rules for every frame. The types are part of the key, as 1 == True.
        given = tuple(options.values())
        if options.keys() == OPTIONS.keys() and _PLAIN.issuperset(types := tuple(map(type, given))):
            return _cached_rules(tuple(options), given, types)
        changes: dict[str, Any] = _normalise_names(options)
        return cls.preset(changes.pop("preset", "draw"), **changes)

    def to_dict(self) -> dict[str, Value]:
        """Return every option by name, so that stored rules never depend on a preset."""
        return {name: getattr(self, name) for name in OPTIONS}

    def replace(self, /, **changes: object) -> "Rules":
        """Return a copy with some options changed."""
        named = _normalise_names(changes)
        for name in named:
            if name not in OPTIONS:
                raise Problem(unknown("option", name, OPTIONS))
        options: dict[str, Any] = {**self.to_dict(), **named}
        return Rules(**options) if named else self


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        preset = rules if isinstance(rules, str) and rules in PRESETS else "draw"
        raise ValueError(f"rules must be a Rules, such as Rules.preset('{preset}'), not {quote(rules)}")


@lru_cache(maxsize=256)
def _cached_rules(names: tuple[str, ...], values: tuple[Any, ...], types: tuple[type, ...]) -> Rules:
    return Rules(**dict(zip(names, values, strict=True)))


def _normalise_names(options: Mapping[str, object]) -> dict[str, object]:
    named: dict[str, object] = {}
    for key, value in options.items():
        name = normalise(str(key))
        if name in named:
            raise Problem(tr("the option {name} is given twice", name=quoted(name)))
        named[name] = value
    return named


OPTIONS: dict[str, Option] = {each.name: Option(each.name, **each.metadata) for each in fields(Rules)}

PRESETS: dict[str, Rules] = {
    "draw": Rules(),
    "widow": Rules(exchange="widow", on_the_bus=True, best_suit=False, ties="all_lose"),
    "schwimmen": Rules(
        exchange="widow",
        deck=32,
        on_the_bus=True,
        three_of_a_kind=30.5,
        three_aces=True,
        blitz_charges="lowest",
        knock_penalty=1,
        ties="all_lose",
        opening="dealer",
        all_pass="new_widow",
    ),
}
PRESETS["scat"] = PRESETS["draw"].replace(on_the_bus=True, throw_back=False, ties="all_lose", tied_knocker="safe")
PRESETS["eenendertigen"] = PRESETS["schwimmen"].replace(
    three_aces=False, opening="first", passing="final", swap_all="last", blitz_last_turn=True
)
