"""Explanations of why a move is illegal."""

from thirtyone.engine.legality import Reason, hand_after
from thirtyone.engine.scoring import score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import KNOCK, Action, Move
from thirtyone.engine.view import View
from thirtyone.language import Entry, OneOf, Phrase, tr, trc

NOTHING_IN_SEASON = tr("This season has no finished game yet")

_CAUSES = {
    # Translators: In each refusal, {choices} lists what can be done instead, such as "draw, take the 8♥ or knock".
    Reason.NO_PILE: tr("This game has a widow, not a stock and a discard pile: {choices}"),
    Reason.NO_WIDOW: tr("This game has no widow to swap with: {choices}"),
    Reason.OPENING: tr("The widow is still face down: {choices}"),
    Reason.MUST_DISCARD: tr("You hold four cards: {choices}"),
    Reason.MUST_PICK_UP: tr("Pick up a card before you discard: {choices}"),
    Reason.PASS_NEEDS_KNOCK: tr("You may pass only after someone has knocked: {choices}"),
    Reason.FIRST_LAP: tr("Nobody may knock until everyone has had a turn: {choices}"),
    Reason.ALREADY_KNOCKED: tr("{name} has already knocked: {choices}"),
    Reason.TOO_LOW: tr("A knock needs {needed} or more and you have {value}: {choices}"),
    Reason.NOT_IN_HAND: tr("You don't hold the {given}: {choices}"),
    Reason.NOT_IN_WIDOW: tr("The {taken} is not in the widow: {choices}"),
    Reason.JUST_TAKEN: tr("The {given} you just took may not go straight back: {choices}"),
    Reason.KNOCK_ALONE: tr("Under these rules a knock is a turn of its own: {choices}"),
    Reason.NO_KNOCKING: tr("Nobody knocks under these rules: {choices}"),
    Reason.LAST_TURNS: tr("It is too late to knock, as this is your last turn: {choices}"),
    Reason.NO_PASSING: tr("Under these rules you may pass only on a last turn: {choices}"),
    Reason.NO_SWAP_ALL: tr("Under these rules you may swap only one card at a time: {choices}"),
    Reason.SWAPPED_ALL: tr("You have swapped all three, so you may swap no more in this round: {choices}"),
}
_CHANCE_IS_DUE = {
    Phase.CUT: tr("A cut is due first"),
    Phase.DEAL: tr("A deal is due first"),
    Phase.RESHUFFLE: tr("A reshuffle is due first"),
}
_CHOICES: dict[Action, Entry] = {
    Action.DRAW: trc("one of the choices in a turn", "draw"),
    Action.TAKE: trc("one of the choices in a turn", "take the {card}"),
    Action.SWAP: trc("one of the choices in a turn", "swap a card"),
    Action.SWAP_ALL: trc("one of the choices in a turn", "swap all"),
    Action.PASS: trc("one of the choices in a turn", "pass"),
    Action.KNOCK: trc("one of the choices in a turn", "knock"),
}


def explain_refusal(reason: Reason, move: Move, view: View) -> Phrase:
    """Explain a refusal to the seat that tried `move`, using only its view."""
    if view.winner is not None:
        return tr("The game is over: {name} has won", name=view.players[view.winner])
    if not view.legal_moves:
        return _CHANCE_IS_DUE[view.phase] if view.turn is None else whose_turn(view.players[view.turn])
    if reason is Reason.TOO_LOW and move is not KNOCK:
        value = score_hand(hand_after(view.hand, view.widow, move), view.rules).value
        too_low = tr("A knock needs {needed} or more, and that move leaves you {value}")
        return too_low.given(needed=view.rules.knock_minimum, value=value)
    return _CAUSES[reason].given(
        choices=choices(view),
        name="" if view.knocker is None else view.players[view.knocker],
        needed=view.rules.knock_minimum,
        value=view.score.value if view.score else "",
        given=move.give or "",
        taken=move.take or "",
    )


def whose_turn(name: str) -> Phrase:
    return tr("It is {name}'s turn", name=name)


def choices(view: View) -> Phrase:
    """Return the seat's choices, as in "draw, take the 8♥ or pass"."""
    if view.phase is Phase.DISCARD:
        cards = OneOf(move.give for move in view.legal_moves if not move.knocks)
        return trc("the choices in a turn", "discard the {cards}", cards=cards)
    if view.phase is Phase.OPENING:
        return trc("the choices in a turn", "take the widow unseen or keep your hand")
    return OneOf([_choice(action, view) for action in dict.fromkeys([move.action for move in view.legal_moves])])


def _choice(action: Action, view: View) -> Phrase:
    if action is Action.PASS and view.rules.pass_is_final:
        return trc("one of the choices in a turn", "stand")
    return _CHOICES[action].given(card=view.discards[-1]) if action is Action.TAKE else _CHOICES[action]
