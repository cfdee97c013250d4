"""What a seat is being asked to do, or is waiting for."""

from thirtyone.engine.state import Phase
from thirtyone.engine.view import View
from thirtyone.words.phrases import Voice
from thirtyone.words.refusals import choices
from thirtyone.words.showdown import announce_winner


def prompt(view: View, voice: Voice) -> str:
    if view.turn is None:
        return announce_winner(view.playing[0], voice)
    if view.turn != view.seat:
        return f"{view.players[view.turn]}'s {'turn' if view.knocker is None else 'last turn'}"
    if view.phase is Phase.DISCARD:
        return "Choose a card to discard"
    if view.phase is Phase.OPENING:
        return "Keep your hand, or take the widow unseen?"
    if view.knocker is not None:
        return f"{view.players[view.knocker]} knocked. Your last turn!"
    return f"Your turn: {choices(view)}"
