"""Cuts a View down to the events that the expert and the coach read, so that it is cheap to send to a worker."""

from thirtyone.engine.events import Event, Happening
from thirtyone.engine.history import History
from thirtyone.engine.view import View
from thirtyone.expert.move_log import LONGEST_LOG


def recent_part(view: View) -> View:
    """Drop the events of old rounds from a View. The results are all kept, because they show players' habits."""
    return view._replace(events=History(recent_events(view)))


def recent_events(view: View) -> list[Event]:
    """List the events of the latest rounds: with a widow enough to fill the move log, and otherwise one round's."""
    if view.rules.exchange != "widow":
        return view.round_events
    events = []
    for event in reversed(view.events):
        events.append(event)
        # At least every other event gives an entry in the log.
        if event.kind is Happening.DEAL and len(events) > 2 * LONGEST_LOG:
            break
    return events[::-1]
