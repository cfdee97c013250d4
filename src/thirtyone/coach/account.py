"""Goes through a finished game, and judges each decision as a hint would have, from the View that its seat had."""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

from thirtyone.coach.graph import BENEFIT_OF_DOUBT, Moment, at_decision, between_rounds
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.state import State
from thirtyone.engine.steps import TAKE, Move
from thirtyone.engine.view import view_of
from thirtyone.expert import Opinion
from thirtyone.expert.position import full_lives
from thirtyone.game.record import replay
from thirtyone.language import Problem, tr


class Decision(NamedTuple):
    point: int  # its place in the graph
    verdict: Verdict
    played: Opinion

    @property
    def cost(self) -> float:
        return round(self.verdict.cost(self.played), 4)

    @property
    def sound(self) -> bool:
        return not self.verdict.beats(self.verdict.advised, self.played)


class Account:
    """Collects what one seat did in a game."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.mistakes: list[Decision] = []
        self.decisions = 0
        self._thrown_away = 0.0
        self._take: Decision | None = None

    @property
    def waste(self) -> float:
        """The lives thrown away in an average round. The start counts as a round, so that a short game says less."""
        return self._thrown_away / sum(moment.settled for moment in self.moments)

    @property
    def awaits_discard(self) -> bool:
        return self._take is not None

    def note(self, verdict: Verdict, move: Move) -> Decision | None:
        """Judge a move, and give the decision that it completes. A take and its discard are one decision."""
        take, played = self._take, verdict.best_for(move)
        doubt = BENEFIT_OF_DOUBT[verdict.view.rules.exchange]
        self._thrown_away += max(0.0, verdict.advised.worth - played.worth - doubt)
        if not take:
            self.moments.append(at_decision(verdict))
            self.decisions += 1
        step = Decision(len(self.moments) - 1, verdict, played)
        self._take = step if move is TAKE else None
        if self._take:
            return None
        decision = _whole_turn(take, step) if take else step
        # What a hint allowed at each of the two steps is no mistake.
        if not (decision.sound or (take and take.sound and step.sound)):
            self.mistakes.append(decision)
        return decision


def _whole_turn(take: Decision, discard: Decision) -> Decision:
    given, knocks = discard.played.face_up, discard.played.knocks
    listed = (each for each in take.verdict.options if (each.move, each.face_up, each.knocks) == (TAKE, given, knocks))
    # Throwing the taken card back is legal, but is not among the options before the take.
    return take._replace(played=next(listed, discard.played._replace(move=TAKE)))


def going_through(record: Mapping[str, Any]) -> Generator[float, None, tuple[State, list[Account]]]:
    """Yield the share done after each step, and then give the last state and each seat's account."""
    state, positions = replay(record)
    accounts = [Account() for _ in state.standing.players]
    _note_lives(accounts, state, state)
    for done, (step, after) in enumerate(positions, start=1):
        if isinstance(step, Move):
            accounts[state.turn].note(Verdict(view_of(state, state.turn)), step)
        if len(after.standing.results) > len(state.standing.results):
            _note_lives(accounts, state, after)
        state = after
        yield done / len(record["log"])
    if state.standing.winner is None:
        raise Problem(tr("this game is not finished, and a review would give its cards away"))
    return state, accounts


def _note_lives(accounts: list[Account], before: State, after: State) -> None:
    lives = full_lives(view_of(after, None))
    for seat in before.standing.playing:
        accounts[seat].moments.append(between_rounds(len(after.standing.results), lives, seat))
