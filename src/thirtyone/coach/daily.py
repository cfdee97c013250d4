"""Finds each day's puzzle, in games between bots whose cards depend only on the date."""

from collections.abc import Generator
from datetime import date
from itertools import count

from thirtyone.bots.builtin import table_bot
from thirtyone.coach.account import Decision
from thirtyone.coach.review import puzzle
from thirtyone.coach.shapes import Puzzle
from thirtyone.coach.verdict import Verdict, ahead
from thirtyone.engine.rules import PRESETS, Rules
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import Action, Move
from thirtyone.game.game import Game
from thirtyone.game.shuffle import branch
from thirtyone.words.phrases import Voice

# These names need no translation.
NAMES = "Bo", "Cy", "Di", "Ed"
# The best move is this much of a life ahead of every other, which is twice what the net may be out by.
CLEAR = 0.1
# It loses the round this much less often than the tempting move, so that the answer convinces at a glance.
SAFER = 0.08
# One game has many decisions that are alike, so only its first are looked at.
MOST_STEPS = 60
# The days take turns with these answers, or most would have the same. After this many games, any answer will do.
_ANSWERS = {
    "pile": (Action.DRAW, Action.KNOCK, Action.TAKE),
    "widow": (Action.SWAP, Action.KNOCK, Action.SWAP, Action.PASS),
}
PICKY_GAMES = 30


def finding(day: date) -> Generator[None, None, tuple[Rules, Puzzle]]:
    """Yield after each position that has been looked at, and give the first that will do."""
    turn, form = divmod(day.toordinal(), len(PRESETS))
    rules = [*PRESETS.values()][form]
    answers = _ANSWERS[rules.exchange]
    for attempt in count():
        seed = branch(day.toordinal(), attempt)
        game, bot = Game(rules, NAMES[: 2 + seed % 3], seed), table_bot("steady", seed, search=False)
        while game.turn is not None and len(game.log) < MOST_STEPS:
            view = game.view(game.turn)
            move = bot(view)
            trap = None if view.phase is Phase.OPENING else tempting_mistake(Verdict(view), move)
            if trap and (attempt >= PICKY_GAMES or trap.verdict.advised.move.action is answers[turn % len(answers)]):
                return rules, puzzle(trap, Voice(rules, view.players, view.seat))
            game.play(move)
            yield
    raise AssertionError("the attempts have no end")


def tempting_mistake(verdict: Verdict, usual: Move) -> Decision | None:
    """Give the move that a player sees first, or else the `usual` one, if another is clearly the best of all."""
    best = verdict.advised
    trap = verdict.best_for(usual) if verdict.plain == best else verdict.plain
    others = [trap, *(each for each in map(verdict.best_for, verdict.view.legal_moves) if each != best)]
    clear = all(best.worth - each.worth >= CLEAR and ahead(each.paying, best.paying) for each in others)
    convincing = trap.paying - best.paying >= SAFER and all(verdict.beats(best, each) for each in others)
    return Decision(0, verdict, trap) if clear and convincing else None
