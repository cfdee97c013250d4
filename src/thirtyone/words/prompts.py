"""The prompt that shows whose turn it is and what they can do."""

from thirtyone.engine.state import Phase
from thirtyone.engine.view import View
from thirtyone.language import Phrase, tr
from thirtyone.words.phrases import Voice
from thirtyone.words.refusals import choices
from thirtyone.words.showdown import announce_winner


def prompt(view: View, voice: Voice) -> Phrase:
    if view.turn is None:
        return announce_winner(view.playing[0], voice)
    if view.turn != view.seat:
        name = view.players[view.turn]
        return tr("{name}'s turn", name=name) if view.knocker is None else tr("{name}'s last turn", name=name)
    if view.phase is Phase.DISCARD:
        return tr("Choose a card to discard")
    if view.phase is Phase.OPENING:
        return tr("Keep your hand, or take the widow unseen?")
    if view.knocker is not None:
        return tr("{name} knocked. Your last turn!", name=view.players[view.knocker])
    # Translators: {choices} is a list such as "draw, take the 8♥ or knock". This has one line on a phone.
    return tr("Your turn: {choices}", choices=choices(view))
