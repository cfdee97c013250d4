"""The coach's labels for moves, suits and chances."""

from thirtyone.engine.cards import Card
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import PASS, Action, Move
from thirtyone.engine.view import View
from thirtyone.language import BySuits, Percent, Phrase, tr, trc

_LABELS = {
    Action.DRAW: trc("a move", "Draw from the stock"),
    Action.TAKE: trc("a move", "Take the {taken} and discard the {given}"),
    Action.DISCARD: trc("a move", "Discard the {given}"),
    Action.SWAP: trc("a move", "Swap the {given} for the {taken}"),
    Action.SWAP_ALL: trc("a move", "Swap all three"),
    Action.PASS: trc("a move", "Pass"),
}
_LABELS_WITH_KNOCK = {
    Action.TAKE: trc("a move", "Take the {taken}, discard the {given} and knock"),
    Action.DISCARD: trc("a move", "Discard the {given} and knock"),
    Action.SWAP: trc("a move", "Swap the {given} for the {taken} and knock"),
    Action.SWAP_ALL: trc("a move", "Swap all three and knock"),
    Action.KNOCK: trc("a move", "Knock"),
}
_SUITS: dict[str, Phrase] = {
    "C": BySuits(trc("suit in a card's name", "clubs"), trc("suit in a card's name", "acorns")),
    "D": BySuits(trc("suit in a card's name", "diamonds"), trc("suit in a card's name", "bells")),
    "H": trc("suit in a card's name", "hearts"),
    "S": BySuits(trc("suit in a card's name", "spades"), trc("suit in a card's name", "leaves")),
}


def suit_name(card: Card) -> Phrase:
    return _SUITS[card[1]]


def percent(chance: float) -> Phrase:
    """Format a probability, without rounding to 0% or 100%."""
    return tr("under 1%") if 0 < chance < 0.005 else tr("over 99%") if 0.995 < chance < 1 else Percent(chance)


def label(move: Move, view: View, discard: Card | None, knocks: bool) -> Phrase:
    """Return a move's label. That of a take includes its `discard`."""
    if view.phase is Phase.OPENING:
        return trc("a move", "Keep the hand") if move is PASS else trc("a move", "Take the widow unseen")
    if move is PASS and view.rules.pass_is_final and not view.last_turns:
        return trc("move", "Stand")
    cards = {"given": discard or move.give, "taken": view.face_up[0] if discard else move.take}
    entry = (_LABELS_WITH_KNOCK if knocks else _LABELS)[move.action]
    return entry.given(**{name: card for name, card in cards.items() if card})
