"""Says why a move is refused, and what can be done instead."""

from thirtyone.engine.errors import listing
from thirtyone.engine.legality import Reason
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import Action, Move
from thirtyone.engine.view import View
from thirtyone.words.phrases import faces, points

_PLAIN = {
    Reason.NO_PILE: "This game has a widow, not a stock and a discard pile",
    Reason.NO_WIDOW: "This game has no widow to swap with",
    Reason.OPENING: "The widow is still face down",
    Reason.MUST_DISCARD: "You hold four cards",
    Reason.MUST_PICK_UP: "Pick up a card before you discard",
    Reason.PASS_NEEDS_KNOCK: "You may pass only after someone has knocked",
    Reason.FIRST_LAP: "Nobody may knock until everyone has had a turn",
}


def explain_refusal(reason: Reason, move: Move, view: View) -> str:
    """Explain a refusal to the seat that tried `move`, from what that seat may know."""
    if view.winner is not None:
        return f"The game is over: {view.players[view.winner]} has won"
    if not view.legal_moves:
        return f"A {view.phase} is due first" if view.turn is None else f"It is {view.players[view.turn]}'s turn"
    return f"{_cause(reason, move, view)}: {choices(view)}"


def _cause(reason: Reason, move: Move, view: View) -> str:
    if reason is Reason.ALREADY_KNOCKED and view.knocker is not None:
        return f"{view.players[view.knocker]} has already knocked"
    if reason is Reason.TOO_LOW and view.score:
        return f"A knock needs {view.rules.knock_minimum} or more and you have {points(view.score.value)}"
    if reason is Reason.NOT_IN_HAND and move.give:
        return f"You don't hold the {move.give.face}"
    if reason is Reason.NOT_IN_WIDOW and move.take:
        return f"The {move.take.face} is not in the widow"
    if reason is Reason.JUST_TAKEN and move.give:
        return f"The {move.give.face} you just took may not go straight back"
    return _PLAIN[reason]


def choices(view: View) -> str:
    """List what the seat may do, as in "draw, take the 8♥ or pass"."""
    if view.phase is Phase.DISCARD:
        return "discard the " + listing(move.give.face for move in view.legal_moves if move.give)
    if view.phase is Phase.OPENING:
        return "swap all three unseen or pass"
    wording = {Action.TAKE: f"take the {faces(view.face_up)}", Action.SWAP: "swap a card"}
    return listing(dict.fromkeys(wording.get(move.action, move.action) for move in view.legal_moves))
