"""The card game 31. Importing this package loads only the standard library."""

from thirtyone.engine.cards import Card
from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import score
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.game.record import BadRecord

__all__ = ["BadRecord", "Card", "Game", "IllegalMove", "Move", "Rules", "View", "score"]
