"""Judging the decisions of a finished game, each from the View that its player had at the time."""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

from thirtyone.coach.graph import BENEFIT_OF_DOUBT, Estimate, at_decision, between_rounds
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.state import State
from thirtyone.engine.steps import TAKE, Move
from thirtyone.engine.view import view_of
from thirtyone.expert import Opinion
from thirtyone.game.record import replay
from thirtyone.language import Problem, tr


class Decision(NamedTuple):
    point: int  # its index in the graph
    verdict: Verdict
    played: Opinion

    @property
    def cost(self) -> float:
        return round(self.verdict.cost(self.played), 4)

    @property
    def sound(self) -> bool:
        return not self.verdict.beats(self.verdict.advised, self.played)


class Account:
    """The decisions and mistakes of one seat in one game."""

    def __init__(self) -> None:
        self.estimates: list[Estimate] = []
        self.mistakes: list[Decision] = []
        self.decisions = 0
        self._lives_wasted = 0.0
        self._take: Decision | None = None

    @property
    def waste(self) -> float:
        """The expected lives lost to worse moves, per round. The start counts as a round, to damp short games."""
        return self._lives_wasted / sum(estimate.settled for estimate in self.estimates)

    @property
    def awaits_discard(self) -> bool:
        return self._take is not None

    def note(self, verdict: Verdict, move: Move) -> Decision | None:
        """Judge a move. Return the decision that it completes, or None for a take, which its discard completes."""
        take, played = self._take, verdict.best_for(move)
        doubt = BENEFIT_OF_DOUBT[verdict.view.rules.exchange]
        # The advised move is not the measure here, because the net may see a better one that it cannot explain.
        best = max(each.worth for each in verdict.options if not each.ruled_out)
        self._lives_wasted += max(0.0, best - played.worth - doubt)
        if not take:
            self.estimates.append(at_decision(verdict))
            self.decisions += 1
        step = Decision(len(self.estimates) - 1, verdict, played)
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
    return take._replace(played=next(listed, discard.played._replace(move=TAKE)))


def judging_game(record: Mapping[str, Any]) -> Generator[float, None, tuple[State, list[Account]]]:
    """Judge every move, yielding the fraction done after each. Return the final state and each seat's account."""
    state, positions = replay(record)
    accounts = [Account() for _ in state.ledger.players]
    _note_lives(accounts, state, state)
    for done, (step, after) in enumerate(positions, start=1):
        if isinstance(step, Move):
            accounts[state.turn].note(Verdict(view_of(state, state.turn)), step)
        if len(after.ledger.results) > len(state.ledger.results):
            _note_lives(accounts, state, after)
        state = after
        yield done / len(record["log"])
    if state.ledger.winner is None:
        raise Problem(tr("this game is not finished, and a review would give its cards away"))
    return state, accounts


def _note_lives(accounts: list[Account], before: State, after: State) -> None:
    for seat in before.ledger.playing:
        accounts[seat].estimates.append(between_rounds(view_of(after, None), seat))
