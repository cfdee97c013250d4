"""From a View to a frame and back. Whatever a frame says of the game comes from the View alone."""

from collections.abc import Generator, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from thirtyone.engine.cards import Card, Cards, in_order, read_cards
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.history import History
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import Score, score_hand
from thirtyone.engine.settlement import Ending, RoundResult
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import SWAP_ALL, TAKE, Action, Move, move_of
from thirtyone.engine.view import View
from thirtyone.protocol.common import HandValue, Rulebook, Showdown, Texts
from thirtyone.protocol.table import DescribedEvent, ViewFrame
from thirtyone.words.events import describe_event, describe_turn
from thirtyone.words.phrases import Voice
from thirtyone.words.prompts import prompt
from thirtyone.words.rulebook import explain_rules, nearest_preset, title, warnings
from thirtyone.words.showdown import explain_result, headline

_EVENTS_BETWEEN_PAUSES, _RESULTS_BETWEEN_PAUSES = 200, 10


class Sent(NamedTuple):
    """How much of which game a connection has been told."""

    game: int = 0
    events: int = 0
    results: int = 0


@lru_cache(maxsize=256)
def rulebook(rules: Rules, players: int) -> Rulebook:
    preset, changed = nearest_preset(rules)
    return Rulebook(rules.to_dict(), title(rules), preset, changed, explain_rules(rules), warnings(rules, players))


@lru_cache(maxsize=4096)
def _plain(cards: tuple[str, ...]) -> Texts:
    """msgspec writes a plain string many times faster than a card or a move."""
    return tuple(map(str, cards))


def _worth(score: Score) -> HandValue:
    return HandValue(score.value, _plain(score.cards))


def showdown(result: RoundResult, voice: Voice) -> Showdown:
    fields: dict[str, Any] = result._asdict() | {
        "scores": tuple(_worth(score) if score else None for score in result.scores),
        "hands": tuple(map(_plain, result.hands)),
    }
    return Showdown(**fields, headline=headline(result, voice), lines=explain_result(result, voice))


def frame_view(view: View, position: int, sent: Sent) -> ViewFrame:
    """The frame for a connection that has been `sent` the game so far. What is not from the View is left empty."""
    voice = Voice(view.rules, view.players, view.seat)
    results = [showdown(result, voice) for result in view.results.since(sent.results)]
    return _frame(view, position, sent, _described(view, sent.events, voice), results)


def framing(view: View, position: int, sent: Sent) -> Generator[None, None, ViewFrame]:
    """The same as `frame_view`, but it pauses about once a millisecond, because a game can have any length."""
    voice, events, results = Voice(view.rules, view.players, view.seat), [], []
    for count, event in enumerate(_descriptions(view, sent.events, voice), start=1):
        events.append(event)
        if count % _EVENTS_BETWEEN_PAUSES == 0:
            yield
    for count, result in enumerate(view.results.since(sent.results), start=1):
        results.append(showdown(result, voice))
        if count % _RESULTS_BETWEEN_PAUSES == 0:
            yield
    return _frame(view, position, sent, events, results)


def _frame(view: View, position: int, sent: Sent, events: list[DescribedEvent], results: list[Showdown]) -> ViewFrame:
    score = view.score
    return ViewFrame(
        game=sent.game,
        position=position,
        played=None,
        rules=None if sent.events else view.rules.to_dict(),
        players=None if sent.events else view.players,
        seat=view.seat,
        hand=_plain(view.hand),
        picked=view.picked,
        legal_moves=_plain(view.legal_moves),
        phase=view.phase,
        turn=view.turn,
        dealer=view.dealer,
        knocker=view.knocker,
        lives=view.lives,
        out=view.out,
        widow=_plain(view.widow),
        discards=_plain(view.discards),
        stock_size=view.stock_size,
        known=tuple(map(_plain, view.known)),
        turns=view.turns,
        passes=view.passes,
        events_from=sent.events,
        events=events,
        results_from=sent.results,
        results=results,
        winner=None if view.turn is not None else view.winner,
        score=_worth(score) if score else None,
        outcomes=_outcomes(view) if view.legal_moves else {},
        prompt=prompt(view, Voice(view.rules, view.players, view.seat)),
        seconds_left=None,
    )


def for_seat(public: ViewFrame, view: View) -> ViewFrame:
    """A seat's frame, from a watcher's frame of the same position that tells of no showdown."""
    score = view.score
    frame = replace(public, seat=view.seat, hand=_plain(view.hand), score=_worth(score) if score else None)
    # Sentences differ only for the reader whom they are about.
    if view.legal_moves or view.turn is None:
        frame.picked, frame.legal_moves, frame.outcomes = view.picked, _plain(view.legal_moves), _outcomes(view)
        frame.prompt = prompt(view, Voice(view.rules, view.players, view.seat))
    if view.seat in [event.seat for event in public.events]:
        frame.events = _described(view, public.events_from, Voice(view.rules, view.players, view.seat))
    return frame


def _described(view: View, start: int, voice: Voice) -> list[DescribedEvent]:
    return list(_descriptions(view, start, voice))


def _descriptions(view: View, start: int, voice: Voice) -> Iterator[DescribedEvent]:
    """A discard's sentence tells the whole turn, so it needs the event before it."""
    events = view.events.since(max(0, start - 1))
    for at in range(1 if start else 0, len(events)):
        event = events[at]
        text = describe_turn(events[at - 1], event, voice) if event.kind == "discard" else describe_event(event, voice)
        yield DescribedEvent(event.kind, event.seat, _plain(event.laid), _plain(event.taken), text)


def _outcomes(view: View) -> dict[str, HandValue]:
    hands: dict[Move, Cards] = {}
    for move in view.legal_moves:
        if move.give:
            hands[move] = _exchanged(view.hand, move.give, move.take)
        elif move is SWAP_ALL and view.widow:
            hands[move] = in_order(view.widow)
        elif move is TAKE:
            top = view.discards[-1]
            hands |= {move_of(Action.DISCARD, card): _exchanged(view.hand, card, top) for card in view.hand}
            if view.rules.throw_back:
                hands[move_of(Action.DISCARD, top)] = view.hand
    return {str(move): _worth(score_hand(hand, view.rules)) for move, hand in hands.items()}


def _exchanged(hand: Cards, give: Card, take: Card | None) -> Cards:
    kept = [card for card in hand if card is not give]
    return in_order([*kept, take]) if take else tuple(kept)


def view_from_frame(frame: ViewFrame, earlier: View | None) -> View:
    """The View that was framed, given the one made from the connection's previous frame."""
    if frame.events_from and earlier:
        rules, players, events, results = earlier.rules, earlier.players, earlier.events, earlier.results
    else:
        rules, players, events, results = Rules.from_dict(frame.rules or {}), frame.players or (), History(), History()
    for told in frame.events:
        events = events.then(Event(Happening(told.kind), told.seat, read_cards(told.laid), read_cards(told.taken)))
    for shown in frame.results:
        results = results.then(_result(shown))
    return View(
        rules=rules,
        players=players,
        seat=frame.seat,
        hand=read_cards(frame.hand),
        picked=Card(frame.picked) if frame.picked else None,
        legal_moves=tuple(map(Move, frame.legal_moves)),
        phase=Phase(frame.phase),
        turn=frame.turn,
        dealer=frame.dealer,
        knocker=frame.knocker,
        lives=frame.lives,
        out=frame.out,
        widow=read_cards(frame.widow),
        discards=read_cards(frame.discards),
        stock_size=frame.stock_size,
        known=tuple(map(read_cards, frame.known)),
        turns=frame.turns,
        passes=frame.passes,
        events=events,
        results=results,
    )


def _result(shown: Showdown) -> RoundResult:
    return RoundResult._make(getattr(shown, name) for name in RoundResult._fields)._replace(
        ending=Ending(shown.ending),
        hands=tuple(map(read_cards, shown.hands)),
        scores=tuple(Score(worth.value, read_cards(worth.cards)) if worth else None for worth in shown.scores),
    )
