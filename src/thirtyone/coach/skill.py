"""Skill statistics for one seat's game, and exercises made from its mistakes."""

from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from thirtyone.bots.builtin import table_bot
from thirtyone.coach.account import Account, Decision
from thirtyone.coach.review import PUZZLES, puzzle
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, TAKE, Move
from thirtyone.engine.view import view_of
from thirtyone.game.record import replay
from thirtyone.protocol.coach import HabitTally, Puzzle, Skill
from thirtyone.words.phrases import Voice


def judging(
    record: Mapping[str, Any], seat: int, own: Sequence[bool]
) -> Generator[None, None, tuple[Skill, dict[int, float]]]:
    """Yield after each step. Return a seat's skill, and the costs of its worst mistakes by position in the log.

    `own` marks the steps that a person sent, so that the moves of a stand-in or of the timer are left out.
    """
    state, positions = replay(record)
    account, habits = Account(), defaultdict[str, HabitTally](HabitTally)
    bots = {level: table_bot(level, seed=0, search=False) for level in ("beginner", "steady")}
    costs, worst, knocked = dict.fromkeys(bots, 0.0), dict[int, float](), set()
    for position, (step, after) in enumerate(positions):
        # A take and its discard may have come in one message, whose id is then the take's.
        if isinstance(step, Move) and state.turn == seat and (own[position] or account.awaits_discard):
            verdict, began = Verdict(view_of(state, seat)), position - account.awaits_discard
            for level, bot in bots.items():
                other = Decision(0, verdict, verdict.best_for(bot(verdict.view)))
                costs[level] += 0 if other.sound else other.cost
            if step.knocks:
                knocked.add(len(state.ledger.results))
            if decision := account.note(verdict, step):
                wrong = bool(account.mistakes) and account.mistakes[-1] is decision
                _count_habits(habits, decision, wrong)
                worst |= {began: decision.cost} if wrong else {}
        state = after
        yield
    failed = sum(state.ledger.results[number].charges[seat] > 0 for number in knocked)
    cost, beginner, steady = (round(each, 4) for each in (sum(worst.values()), *costs.values()))
    skill = Skill(account.decisions, cost, beginner, steady, len(knocked), failed, dict(habits))
    return skill, dict(sorted(worst.items(), key=lambda each: -each[1])[:PUZZLES])


def _count_habits(habits: dict[str, HabitTally], decision: Decision, wrong: bool) -> None:
    """Count an opportunity for each habit that applies. A mistake is charged to the first one that explains it."""
    view, advised, played = decision.verdict.view, decision.verdict.advised, decision.played
    choices = advised.move, played.move
    kinds = [
        ("opening", view.phase is Phase.OPENING, True),
        ("knock_late", advised.knocks, not played.knocks),
        ("knock_early", played.knocks, not advised.knocks),
        ("take_seldom", advised.move is TAKE, choices == (TAKE, DRAW)),
        ("take_often", played.move is TAKE, choices == (DRAW, TAKE)),
        ("discard", view.phase is Phase.DISCARD or choices == (TAKE, TAKE), True),
        ("swap", bool(view.widow) and played.move is not KNOCK, True),
    ]
    for name, possible, explains in kinds:
        if possible:
            key = f"{name} {'two' if len(view.playing) == 2 else 'more'}"
            habits[key] = habits[key].plus(HabitTally(1, 1, decision.cost) if wrong and explains else HabitTally(1))
            wrong &= not explains


def exercise(record: Mapping[str, Any], position: int) -> Puzzle | None:
    """Return the mistake at `position` in the log as a puzzle, or None if the coach no longer considers it one."""
    account, steps = Account(), list(islice(replay(record)[1], position - 1, position + 2))
    for (_, state), (step, _) in pairwise(steps):
        assert isinstance(step, Move)
        if account.note(Verdict(view_of(state, state.turn)), step):
            break
    voice = Voice(state.ledger.rules, state.ledger.players, state.turn)
    return puzzle(account.mistakes[0], voice) if account.mistakes else None
