"""Cuts a View down to the events that the expert and the coach read, so that it is cheap to send to a worker."""

from typing import NamedTuple

from thirtyone.engine.events import Event, Happening
from thirtyone.engine.history import History
from thirtyone.engine.settlement import RoundResult, Seats
from thirtyone.engine.view import View
from thirtyone.expert.move_log import MAX_LOG
from thirtyone.expert.notes import TALLIED_ROUNDS


class Round(NamedTuple):
    events: list[Event]
    playing: Seats
    result: RoundResult | None  # None while it is in play


def recent_part(view: View) -> View:
    """Drop the events of old rounds from a View. The results are all kept, because they show players' habits."""
    return view._replace(events=History(recent_events(view)))


def recent_events(view: View, rounds: int = 0) -> list[Event]:
    """List the events of the last `rounds` rounds, or else of all that the notes and a widow's move log need."""
    # At least every other event gives an entry in the log.
    fewest = 2 * MAX_LOG if view.rules.exchange == "widow" and not rounds else 0
    events, deals = [], 0
    for event in reversed(view.events):
        events.append(event)
        deals += event.kind is Happening.DEAL
        if event.kind is Happening.DEAL and deals >= (rounds or TALLIED_ROUNDS) and len(events) > fewest:
            break
    return events[::-1]


def recent_rounds(view: View, rounds: int = 0) -> list[Round]:
    """Split the recent events into rounds, the oldest first."""
    parts: list[list[Event]] = []
    for event in recent_events(view, rounds):
        if event.kind is Happening.DEAL:
            parts.append([])
        if parts:
            parts[-1].append(event)
    finished = sum(events[-1].kind is Happening.ROUND_END for events in parts)
    found = [
        Round(events, tuple(seat for seat, hand in enumerate(result.hands) if hand), result)
        for events, result in zip(parts, view.results.since(len(view.results) - finished), strict=False)
    ]
    return found + [Round(events, view.playing, None) for events in parts[finished:]]
