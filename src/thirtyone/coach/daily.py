"""The daily puzzle, taken from games between bots that are seeded with the date."""

from collections.abc import Generator, Iterator
from datetime import date
from itertools import count

from thirtyone.bots.builtin import table_bot
from thirtyone.coach.account import Decision
from thirtyone.coach.review import puzzle
from thirtyone.coach.verdict import Verdict, ahead
from thirtyone.engine.rules import PRESETS, Rules
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import Action, Move
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.game.shuffle import branch
from thirtyone.protocol.coach import Puzzle
from thirtyone.words.phrases import Voice

# These names need no translation.
NAMES = "Bo", "Cy", "Di", "Ed"
# The best move must lead every other by this fraction of a life, which is twice the net's error.
CLEAR = 0.1
# It must lose the round this much less often than the tempting move, so that the answer convinces at a glance.
SAFER = 0.08
# One game has many decisions that are alike, so only its first are looked at.
MOST_STEPS = 60
# The wanted answer rotates by day. Otherwise most puzzles would have the same one.
_ANSWERS = {
    "pile": (Action.DRAW, Action.KNOCK, Action.TAKE),
    "widow": (Action.SWAP, Action.KNOCK, Action.SWAP, Action.PASS),
}
# After this many positions any answer will do, because a phone takes a second for each few dozen.
PICKY_FOR = 100


def finding(day: date) -> Generator[None, None, tuple[Rules, Puzzle]]:
    """Search for the day's puzzle, yielding after each position. Return it with its rules."""
    turn, form = divmod(day.toordinal(), len(PRESETS))
    rules = [*PRESETS.values()][form]
    answers = _ANSWERS[rules.exchange]
    wanted, found = answers[turn % len(answers)], None
    wanted = Action.PASS if wanted is Action.KNOCK and rules.pass_is_final else wanted
    for looked_at, (view, usual) in enumerate(_positions(rules, day)):
        trap = tempting_mistake(Verdict(view), usual)
        is_wanted = trap is not None and trap.verdict.advised.move.action is wanted
        found = trap if is_wanted else found or trap
        if found and (is_wanted or looked_at >= PICKY_FOR):
            view = found.verdict.view
            return rules, puzzle(found, Voice(rules, view.players, view.seat))
        yield
    raise AssertionError("the positions have no end")


def _positions(rules: Rules, day: date) -> Iterator[tuple[View, Move]]:
    """Yield the decisions of the day's games, each with the move that was made."""
    for attempt in count():
        seed = branch(day.toordinal(), attempt)
        game, bot = Game(rules, NAMES[: 2 + seed % 3], seed), table_bot("steady", seed, search=False)
        while game.turn is not None and len(game.log) < MOST_STEPS:
            view = game.view(game.turn)
            move = bot(view)
            if view.phase is not Phase.OPENING:
                yield view, move
            game.play(move)


def tempting_mistake(verdict: Verdict, usual: Move) -> Decision | None:
    """Return the obvious move as a mistake if another is clearly best, or else None.

    If the obvious move is itself the best, `usual` is tried in its place.
    """
    best = verdict.advised
    trap = verdict.best_for(usual) if verdict.plain == best else verdict.plain
    others = [trap, *(each for each in map(verdict.best_for, verdict.view.legal_moves) if each != best)]
    clear = all(best.worth - each.worth >= CLEAR and ahead(each.paying, best.paying) for each in others)
    convincing = trap.paying - best.paying >= SAFER and all(verdict.beats(best, each) for each in others)
    return Decision(0, verdict, trap) if clear and convincing else None
