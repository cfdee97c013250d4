"""Judging the decisions of a finished game, each from the View that its player had at the time."""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

from thirtyone.coach.course_rules import Student
from thirtyone.coach.graph import at_decision, between_rounds
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.state import State
from thirtyone.engine.steps import TAKE, Move
from thirtyone.engine.view import view_of
from thirtyone.expert import Opinion
from thirtyone.game.record import replay
from thirtyone.language import Problem, tr
from thirtyone.protocol.coach import Point


class Decision(NamedTuple):
    point: int  # its index in the graph
    verdict: Verdict
    played: Opinion
    discard: "Decision | None" = None  # the second half of a take

    @property
    def cost(self) -> float:
        return round(self.verdict.cost(self.played), 4)

    @property
    def sound(self) -> bool:
        return not self.verdict.beats(self.verdict.advised, self.played)

    @property
    def by_the_course(self) -> bool:
        """Whether the course's rules of thumb give this move."""
        return Student()(self.verdict.view) is self.played.move and (not self.discard or self.discard.by_the_course)


class Account:
    """The decisions and mistakes of one seat in one game."""

    def __init__(self) -> None:
        self.graph: list[Point] = []
        self.mistakes: list[Decision] = []
        self.decisions = 0
        self._take: Decision | None = None

    @property
    def awaits_discard(self) -> bool:
        return self._take is not None

    def note(self, verdict: Verdict, move: Move) -> Decision | None:
        """Judge a move. Return the decision that it completes, or None for a take, which its discard completes."""
        take, played = self._take, verdict.best_for(move)
        if not take:
            self.graph.append(at_decision(verdict))
            self.decisions += 1
        step = Decision(len(self.graph) - 1, verdict, played)
        self._take = step if move is TAKE else None
        if self._take:
            return None
        decision = _whole_turn(take, step) if take else step
        # A turn is no mistake if a hint would have accepted each of its two steps.
        if not (decision.sound or (take and take.sound and step.sound)):
            self.mistakes.append(decision)
        return decision


def _whole_turn(take: Decision, discard: Decision) -> Decision:
    given, knocks = discard.played.face_up, discard.played.knocks
    listed = (each for each in take.verdict.options if (each.move, each.face_up, each.knocks) == (TAKE, given, knocks))
    # Throwing the taken card back is legal, but is not among the options before the take.
    return take._replace(played=next(listed, discard.played._replace(move=TAKE)), discard=discard)


def judging_game(record: Mapping[str, Any], seat: int) -> Generator[float, None, tuple[State, Account]]:
    """Judge a seat's moves, yielding the fraction done after each step. Return the final state and the account."""
    state, positions = replay(record)
    account = Account()
    account.graph.append(between_rounds(view_of(state, None), seat))
    for done, (step, after) in enumerate(positions, start=1):
        if isinstance(step, Move) and state.turn == seat:
            account.note(Verdict(view_of(state, seat)), step)
        if len(after.ledger.results) > len(state.ledger.results) and seat in state.ledger.playing:
            account.graph.append(between_rounds(view_of(after, None), seat))
        state = after
        yield done / len(record["log"])
    if state.ledger.winner is None:
        raise Problem(tr("this game is not finished, and a review would give its cards away"))
    return state, account
