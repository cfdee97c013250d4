"""The steps of a game's log, which are moves and chance steps, and their notation."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple, NoReturn

from thirtyone.engine.card_reading import check_length
from thirtyone.engine.cards import Card, Cards, read_cards
from thirtyone.engine.errors import quoted, unknown
from thirtyone.language import Problem, tr
from thirtyone.language.typed import folded


class Action(StrEnum):
    DRAW = "draw"
    TAKE = "take"
    DISCARD = "discard"
    SWAP = "swap"
    SWAP_ALL = "swap all"
    PASS = "pass"
    KNOCK = "knock"


class Move(str):
    """A player's move. It is a string equal to its notation.

    >>> move = Move("swap 2c for K♥")
    >>> move, move.give, move.take, move.knocks
    ('swap 2C KH', '2C', 'KH', False)
    """

    __slots__ = ("action", "give", "knocks", "take")

    action: Action
    give: Card | None  # the card discarded or swapped away
    take: Card | None  # the card swapped for
    knocks: bool  # true of a plain knock, and of a move that ends with one

    def __new__(cls, text: str) -> "Move":
        step = read_step(text)
        if not isinstance(step, Move):
            # Translators: {step} is "cut", "deal" or "reshuffle", as a record writes it.
            raise Problem(tr("a {step} is not a player's move", step=step.kind))
        return step

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move cannot be changed")

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


_WRITTEN: dict[str, Move] = {}  # every Move created so far, by its text


@cache
def move_of(action: Action, give: Card | None = None, take: Card | None = None) -> Move:
    text = " ".join(part for part in (action, give, take) if part)
    return _new_move(text, action, give, take, action is Action.KNOCK)


@cache
def with_knock(move: Move) -> Move:
    """Return a discard or a swap with a knock added to it."""
    return _new_move(f"{move} {Action.KNOCK}", move.action, move.give, move.take, True)


def without_knock(move: Move) -> Move:
    """Return a discard or a swap without its closing knock. Any other move is returned unchanged."""
    return _WRITTEN[move.removesuffix(f" {Action.KNOCK}")]


def _new_move(text: str, action: Action, give: Card | None, take: Card | None, knocks: bool) -> Move:
    move = str.__new__(Move, text)
    for name, value in (("action", action), ("give", give), ("take", take), ("knocks", knocks)):
        object.__setattr__(move, name, value)
    _WRITTEN[move] = move
    return move


DRAW = move_of(Action.DRAW)
TAKE = move_of(Action.TAKE)
SWAP_ALL = move_of(Action.SWAP_ALL)
PASS = move_of(Action.PASS)
KNOCK = move_of(Action.KNOCK)
EXCHANGES = frozenset((Action.DISCARD, Action.SWAP, Action.SWAP_ALL))  # these may end with a knock


class Chance(NamedTuple):
    """A "cut", "deal" or "reshuffle", with the resulting order of the cards."""

    kind: str
    cards: Cards

    def __str__(self) -> str:
        return " ".join((self.kind, *self.cards))


Step = Move | Chance

CHANCES = ("cut", "deal", "reshuffle")
_BARE = {str(move): move for move in (DRAW, TAKE, SWAP_ALL, PASS, KNOCK)}
_CARDS_NEEDED = {
    # Translators: The quoted words are a record's notation, which stays English.
    "discard": (1, tr("'discard' needs one card, as in 'discard 2C'")),
    # Translators: The quoted words are a record's notation, which stays English.
    "swap": (2, tr("'swap' needs your card and the widow's, or 'all'")),
}


def read_step(text: str) -> Step:
    """Parse a step, ignoring case. Its cards may be in any form that `read_cards` accepts."""
    if not isinstance(text, str):
        raise Problem(tr("a step is text such as 'knock', not {given}", given=quoted(text)))
    if move := _WRITTEN.get(text):
        return move
    check_length(text)
    words = folded(text).split()
    if len(words) < 2 or words[-1] != Action.KNOCK:
        return _read_words(words)
    step = _read_words(words[:-1])
    if not isinstance(step, Move) or step.action not in EXCHANGES:
        raise Problem(tr("only a discard or a swap can end with a knock"))
    return with_knock(step)


def _read_words(words: list[str]) -> Step:
    if move := _BARE.get(" ".join(words)):
        return move
    verb = words[0] if words else ""
    if verb in _BARE:
        raise Problem(tr("'{move}' takes nothing after it", move=verb))
    if verb not in CHANCES and verb not in _CARDS_NEEDED:
        raise Problem(unknown("move", verb, Action))
    cards = read_cards(" ".join(word for word in words[1:] if word != "for").upper())
    if verb in CHANCES:
        return Chance(verb, cards)
    count, needed = _CARDS_NEEDED[verb]
    if len(cards) != count:
        raise Problem(needed)
    return move_of(Action(verb), *cards)
