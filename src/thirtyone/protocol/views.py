"""Turns a View into a frame and back. Whatever a frame says of the game comes from the View alone."""

from functools import lru_cache, partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from thirtyone.engine.cards import CARDS, Card, Cards, in_order, read_cards
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.history import History
from thirtyone.engine.legality import knock_refusal
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import Score, score_hand
from thirtyone.engine.settlement import Ending, RoundResult, Scores
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import TAKE, Action, Move
from thirtyone.engine.view import View
from thirtyone.language import Phrase
from thirtyone.protocol.common import HandValue, Numbers, Rulebook, Showdown, Texts
from thirtyone.protocol.table import DescribedEvent, Guide, ViewFrame
from thirtyone.words.events import describe_event
from thirtyone.words.moments import highlight, verdict
from thirtyone.words.phrases import Voice
from thirtyone.words.prompts import final_moves, prompt
from thirtyone.words.rulebook import HEADINGS, explain_rules, nearest_preset, title, unused_options, warnings
from thirtyone.words.showdown import explain_result, headline

# Putting this many events into words takes a few milliseconds, for which other tables wait. A usual game has 300.
EVENTS_PER_FRAME = 2000


class Sent(NamedTuple):
    """How much of which game a connection has been sent."""

    game: int = 0
    events: int = 0
    results: int = 0


class Own(NamedTuple):
    """The fields of a frame that do not come from the View."""

    played: str | None = None
    seconds_left: float | None = None
    guide: Guide | None = None
    shared: Numbers = ()
    times: tuple[tuple[int, float], ...] = ()


_NOTHING = Own()


@lru_cache(maxsize=256)
def rulebook(rules: Rules, players: int, chosen: str | None = None) -> Rulebook:
    preset, changed = nearest_preset(rules, chosen)
    explained = explain_rules(rules)
    return Rulebook(
        options=rules.to_dict(),
        title=title(rules, chosen),
        preset=preset,
        changed=changed,
        explained=explained,
        warnings=warnings(rules, players),
        headings={heading: HEADINGS[heading] for heading in explained},
        unused=unused_options(rules),
    )


_PLAIN = {card: str(card) for card in CARDS}.__getitem__


@lru_cache(maxsize=256)
def _plain(cards: Cards) -> Texts:
    """Return cards as plain strings, which msgspec encodes many times faster. A table's seats share most of them."""
    return tuple(map(_PLAIN, cards))


def _hand_value(score: Score) -> HandValue:
    return HandValue(score.value, _plain(score.cards))


def hand_values(scores: Scores) -> tuple[HandValue | None, ...]:
    return tuple(_hand_value(score) if score else None for score in scores)


def showdown(result: RoundResult, voice: Voice, heading: Phrase | None = None) -> Showdown:
    fields: dict[str, Any] = result._asdict()
    fields |= {"scores": hand_values(result.scores), "hands": tuple(map(_plain, result.hands))}
    return Showdown(**fields, headline=heading or headline(result, voice), lines=explain_result(result, voice))


def frame_view(view: View, position: int, sent: Sent, own: Own = _NOTHING) -> ViewFrame:
    """Return the next frame for a connection that has been `sent` part of the game.

    This is the only code that puts cards into a frame, and it has nothing but the View to take them from.
    """
    # Nobody is "you" on a device that is passed round, as its history has several readers.
    voice = Voice(view.rules, view.players, None if own.shared else view.seat)
    events = _describe_events(view, sent.events, voice)
    more = sent.events + len(events) < len(view.events)
    results = view.results.since(sent.results)
    if more:
        results = results[: sum(event.kind == Happening.ROUND_END for event in events)]
    score, legal_moves = view.score, () if more else view.legal_moves
    return ViewFrame(
        game=sent.game,
        position=position,
        played=own.played,
        rules=None if sent.events else view.rules.to_dict(),
        players=None if sent.events else view.players,
        seat=view.seat,
        hand=_plain(view.hand),
        picked=view.picked,
        legal_moves=tuple(map(str, legal_moves)),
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
        standing=view.standing,
        last_turns=view.last_turns,
        swapped_all=view.swapped_all,
        events_from=sent.events,
        events=events,
        results_from=sent.results,
        results=[replace(showdown(result, voice), verdict=verdict(result, voice)) for result in results],
        winner=None if view.turn is not None else view.winner,
        score=_hand_value(score) if score else None,
        outcomes=_outcomes(view) if legal_moves else {},
        prompt=prompt(view, voice),
        seconds_left=own.seconds_left,
        guide=own.guide,
        shared=own.shared,
        more=more,
        times=own.times,
        highlight=None if view.winner is None else highlight(view.results, view.winner, voice),
        final_moves={str(move): text for move, text in final_moves(view).items()} if legal_moves else {},
    )


def frame_round(view: View) -> ViewFrame:
    """Return a frame that stands by itself, and has nothing of earlier rounds but the lives."""
    events = reduce(History.then, view.round_events, History[Event]())
    return frame_view(view._replace(events=events, results=History()), 0, Sent())


def _describe_events(view: View, start: int, voice: Voice) -> list[DescribedEvent]:
    # An event's sentence may depend on the event before it.
    events = view.events.since(start - 1) if start else [None, *view.events]
    onlooker = Voice(voice.rules, voice.names)
    return [
        _described(event, previous, voice if event.seat == voice.you else onlooker)
        for previous, event in pairwise(events[: 1 + EVENTS_PER_FRAME])
        if event
    ]


@lru_cache(maxsize=256)
def _described(event: Event, previous: Event | None, voice: Voice) -> DescribedEvent:
    """Events are public, so everyone who did not make a move shares one sentence about it."""
    text = describe_event(event, voice, previous)
    return DescribedEvent(event.kind, event.seat, _plain(event.laid), _plain(event.taken), text)


def _outcomes(view: View) -> dict[str, HandValue]:
    hands: dict[str, Cards] = {}
    for move in view.legal_moves:
        if move.give:
            hands[str(move)] = _exchanged(view.hand, move.give, move.take)
        elif move.action is Action.SWAP_ALL and view.widow:
            hands[str(move)] = in_order(view.widow)
        elif move is TAKE:
            hands |= _discards_after_take(view)
    return {move: _hand_value(score_hand(hand, view.rules)) for move, hand in hands.items()}


def _discards_after_take(view: View) -> dict[str, Cards]:
    """Return each discard that would be legal after a take, and the hand that it would leave."""
    rules, top = view.rules, view.discards[-1]
    hands = {"discard " + card: _exchanged(view.hand, card, top) for card in view.hand}
    if rules.throw_back:
        hands["discard " + top] = view.hand
    if rules.knock_after_move:
        refusal = partial(knock_refusal, rules, view.last_turns, view.turns, len(view.playing))
        hands |= {f"{discard} knock": hand for discard, hand in hands.items() if not refusal(hand)}
    return hands


def _exchanged(hand: Cards, give: Card, take: Card | None) -> Cards:
    kept = [*hand]
    kept.remove(give)
    return in_order([*kept, take]) if take else tuple(kept)


def view_from_frame(frame: ViewFrame, earlier: View | None) -> View:
    """Rebuild the View that was framed, given the one made from the connection's previous frame."""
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
        standing=frame.standing,
        last_turns=frame.last_turns,
        swapped_all=frame.swapped_all,
    )


def _result(shown: Showdown) -> RoundResult:
    return RoundResult._make(getattr(shown, name) for name in RoundResult._fields)._replace(
        ending=Ending(shown.ending),
        hands=tuple(map(read_cards, shown.hands)),
        scores=tuple(Score(worth.value, read_cards(worth.cards)) if worth else None for worth in shown.scores),
    )
