"""Skill statistics for one seat's game, and exercises made from its mistakes."""

from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from thirtyone.bots.builtin import table_bot
from thirtyone.coach import course_rules, facts
from thirtyone.coach.account import Account, Decision
from thirtyone.coach.comparison import rivals
from thirtyone.coach.gains import danger
from thirtyone.coach.review import PUZZLES, puzzle
from thirtyone.coach.verdict import LOW_HAND, Verdict
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, TAKE, Move
from thirtyone.engine.view import view_of
from thirtyone.expert import Opinion
from thirtyone.game.record import replay
from thirtyone.protocol.coach import HabitTally, Puzzle, Skill
from thirtyone.protocol.course import SkillId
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
    lost, costs, worst, knocked = 0.0, dict.fromkeys(bots, 0.0), dict[int, float](), set()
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
                lost += decision.cost if wrong else 0
                # The course must not mark down someone who follows it.
                if not (wrong and decision.by_the_course):
                    _count_habits(habits, decision, wrong)
                    worst |= {began: decision.cost} if wrong else {}
        state = after
        yield
    failed = sum(state.ledger.results[number].charges[seat] > 0 for number in knocked)
    cost, beginner, steady = (round(each, 4) for each in (lost, *costs.values()))
    skill = Skill(account.decisions, cost, beginner, steady, len(knocked), failed, dict(habits))
    return skill, dict(sorted(worst.items(), key=lambda each: -each[1])[:PUZZLES])


def _count_habits(habits: dict[str, HabitTally], decision: Decision, wrong: bool) -> None:
    """Count a chance for each skill in which a tempting move was a mistake. A mistake is charged to one skill."""
    verdict = decision.verdict
    tested = {skill_behind(verdict, each) for each in rivals(verdict) if verdict.beats(verdict.advised, each)}
    if wrong:
        # Whoever goes wrong in one skill has shown nothing of the others.
        failed = skill_behind(verdict, decision.played)
        habits[failed] = habits[failed].plus(HabitTally(1, 1, decision.cost))
        return
    for skill in sorted(tested):
        habits[skill] = habits[skill].plus(HabitTally(1))


def skill_behind(verdict: Verdict, mistake: Opinion) -> SkillId:
    """Return the skill of the course that would have prevented a mistake."""
    view, advised = verdict.view, verdict.advised
    if view.phase is Phase.OPENING or {advised.move, mistake.move} == {TAKE, DRAW}:
        return "take"
    if mistake.knocks and not advised.knocks and course_rules.waits(view) and verdict.points(mistake) >= LOW_HAND:
        return "read"
    if facts.stops(view, advised) != facts.stops(view, mistake):
        return "knock"
    if verdict.points(mistake) < verdict.points(advised) or danger(view, mistake) <= danger(view, advised):
        return "build"
    return "read" if facts.widow_left(view, mistake) == danger(view, mistake) else "withhold"


def exercise(record: Mapping[str, Any], position: int) -> Puzzle | None:
    """Return the mistake at `position` in the log as a puzzle, or None if the coach no longer considers it one."""
    account, steps = Account(), list(islice(replay(record)[1], position - 1, position + 2))
    for (_, state), (step, _) in pairwise(steps):
        assert isinstance(step, Move)
        if account.note(Verdict(view_of(state, state.turn)), step):
            break
    voice = Voice(state.ledger.rules, state.ledger.players, state.turn)
    return puzzle(account.mistakes[0], voice) if account.mistakes else None
