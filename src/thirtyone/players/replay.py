"""The step-by-step replay of one round of a finished game, with every hand face up."""

from collections.abc import Generator, Mapping
from functools import reduce
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from thirtyone.engine.cards import Cards
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.settlement import score_hands
from thirtyone.engine.state import Phase, State
from thirtyone.engine.view import view_of
from thirtyone.game.record import replay
from thirtyone.language import Problem, Spaced, tr
from thirtyone.protocol.calls import Moment, ReplayedRound
from thirtyone.protocol.views import hand_values, showdown
from thirtyone.words.events import describe_event
from thirtyone.words.phrases import Voice

_NOT_DESCRIBED = Happening.DRAW, Happening.TAKE, Happening.ROUND_END


def replaying_round(record: Mapping[str, Any], number: int) -> Generator[None, None, ReplayedRound]:
    """Replay a record, yielding after each step, and return round `number`."""
    state, positions = replay(record)
    voice, moments = Voice(state.ledger.rules, state.ledger.players), []
    for _, after in positions:
        # A draw or a take is shown together with its discard.
        if after.phase is not Phase.DISCARD:
            if len(state.ledger.results) + 1 == number and state.phase is not Phase.CUT:
                moments.append(_moment(state, after, voice))
            state = after
        yield
    results = state.ledger.results
    if not 1 <= number <= len(results):
        raise Problem(tr("This game has no round {number}", number=number))
    result = showdown(results[number - 1], voice)
    if result.holders:
        # A replay shows only the lines, and no step announces a 31 or three aces.
        result = replace(result, lines=[result.headline, *result.lines])
    return ReplayedRound(state.ledger.players, record["rules"], len(results), moments, result)


def _moment(before: State, after: State, voice: Voice) -> Moment:
    """Describe one step. A step that ends the round clears the table, so its hands come from the result."""
    ledger, table = before.ledger, view_of(before, None)
    shown = after.ledger.results[-1] if len(after.ledger.results) > len(ledger.results) else after
    # An event's sentence may depend on the event before it. The cut has come before any deal.
    pairs = list(pairwise(after.events.since(len(before.events) - 1)))
    return Moment(
        text=Spaced([describe_event(new, voice, old) for old, new in pairs if new.kind not in _NOT_DESCRIBED]),
        seat=table.turn,
        hands=shown.hands,
        scores=hand_values(score_hands(ledger.rules, shown.hands)),
        face_up=reduce(_face_up_after, (new for _, new in pairs), table.face_up),
        knocker=shown.knocker,
        lives=ledger.lives,
        out=ledger.out,
    )


def _face_up_after(face_up: Cards, event: Event) -> Cards:
    if event.kind is Happening.SWAP:
        return tuple(event.laid[0] if card in event.taken else card for card in face_up)
    return face_up if event.kind is Happening.SHOW else event.laid or face_up
