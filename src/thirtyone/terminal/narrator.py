"""Printing a game's events as they happen."""

from thirtyone.engine.events import Event, Happening
from thirtyone.engine.settlement import RoundResult
from thirtyone.engine.view import View
from thirtyone.language import tr
from thirtyone.terminal.board import show_result
from thirtyone.terminal.screen import Screen
from thirtyone.words.events import describe_event
from thirtyone.words.phrases import Voice
from thirtyone.words.prompts import round_title
from thirtyone.words.rulebook import title
from thirtyone.words.showdown import announce_winner

_PICK_UPS = (Happening.DRAW, Happening.TAKE)
_LOUD = (Happening.KNOCK, Happening.SHOW)


def tell_events(screen: Screen, events: list[Event], voice: Voice, previous: Event | None = None) -> None:
    """Print events. A draw or a take is combined with its discard. `previous` is the event before the first."""
    for event in events:
        # Cuts go round in seat order, so a seat that is not further on starts a new one.
        if previous and event.kind is previous.kind is Happening.CUT and (event.seat or 0) <= (previous.seat or 0):
            screen.say(tr("Those who tied for lowest cut again."))
        if event.kind not in _PICK_UPS:
            screen.say(describe_event(event, voice, previous), "bold" if event.kind in _LOUD else "")
        previous = event


def since_last_turn(view: View) -> list[Event]:
    """Return this round's events since the seat last finished a turn."""
    events = view.round_events
    if view.seat is None:
        return events
    own = [at for at, e in enumerate(events) if e.seat == view.seat and e.kind not in (*_PICK_UPS, Happening.DEAL)]
    return events[own[-1] + 1 :] if own else events


class Narrator:
    def __init__(self, screen: Screen, voice: Voice) -> None:
        self.screen, self.voice = screen, voice
        self._events_shown = self._rounds_shown = 0

    def skip_to_this_round(self, view: View) -> None:
        """Skip earlier rounds, except for the last showdown if the seat has not moved since."""
        events = view.round_events
        self._events_shown, self._rounds_shown = len(view.events) - len(events), len(view.results)
        if view.winner is not None or (view.results and since_last_turn(view) == events):
            self.skip_to_last_showdown(view)

    def skip_to_last_showdown(self, view: View) -> None:
        kinds = [event.kind for event in reversed(view.events)]
        self._events_shown, self._rounds_shown = (
            len(kinds) - 1 - kinds.index(Happening.ROUND_END),
            len(view.results) - 1,
        )

    def tell(self, view: View) -> RoundResult | None:
        """Print the new events. At a showdown, stop and return its result so that the caller can pause."""
        pending: list[Event] = []
        news = view.events.since(self._events_shown)
        if news and news[-1].kind in _PICK_UPS:
            news.pop()
        for event in news:
            self._events_shown += 1
            if event.kind in (Happening.DEAL, Happening.ROUND_END):
                tell_events(self.screen, pending, self.voice)
                pending = []
            if event.kind is Happening.ROUND_END:
                result = view.results[self._rounds_shown]
                self._rounds_shown += 1
                show_result(self.screen, result, self.voice)
                return result
            if event.kind is Happening.DEAL:
                self.screen.heading(round_title(view.rules, self._rounds_shown + 1))
            pending.append(event)
        tell_events(self.screen, pending, self.voice)
        return None


def show_replay(screen: Screen, view: View) -> None:
    voice = Voice(view.rules, view.players)
    narrator = Narrator(screen, voice)
    screen.heading(", ".join(view.players), title(view.rules))
    while narrator.tell(view):
        pass
    screen.heading(tr("The record ends here") if view.winner is None else announce_winner(view.winner, voice))
