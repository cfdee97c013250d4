"""Printing a recorded game."""

from thirtyone.engine.view import View
from thirtyone.language import tr
from thirtyone.terminal.narrator import Narrator
from thirtyone.terminal.screen import Screen
from thirtyone.words.phrases import Voice
from thirtyone.words.rulebook import title
from thirtyone.words.showdown import announce_winner


def show_replay(screen: Screen, view: View) -> None:
    voice = Voice(view.rules, view.players)
    narrator = Narrator(screen, voice)
    screen.heading(", ".join(view.players), title(view.rules))
    while narrator.tell(view):
        pass
    screen.heading(tr("The record ends here") if view.winner is None else announce_winner(view.winner, voice))
