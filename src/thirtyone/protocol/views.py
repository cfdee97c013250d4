"""From a View to a frame and back. Whatever a frame says of the game comes from the View alone."""

from functools import lru_cache
from typing import Any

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
from thirtyone.protocol.table import DescribedEvent, Guide, ViewFrame
from thirtyone.words.events import describe_event, describe_turn
from thirtyone.words.phrases import Voice
from thirtyone.words.prompts import prompt
from thirtyone.words.rulebook import explain_rules, nearest_preset, title, warnings
from thirtyone.words.showdown import explain_result, headline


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


def frame_view(
    view: View,
    *,
    game: int,
    position: int,
    events_from: int = 0,
    results_from: int = 0,
    played: str | None = None,
    seconds_left: float | None = None,
    guide: Guide | None = None,
) -> ViewFrame:
    voice, score = Voice(view.rules, view.players, view.seat), view.score
    return ViewFrame(
        game=game,
        position=position,
        played=played,
        rules=None if events_from else view.rules.to_dict(),
        players=None if events_from else view.players,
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
        events_from=events_from,
        events=_told(view, events_from, voice),
        results_from=results_from,
        results=[showdown(result, voice) for result in view.results.since(results_from)],
        winner=None if view.turn is not None else view.winner,
        score=_worth(score) if score else None,
        outcomes=_outcomes(view) if view.legal_moves else {},
        prompt=prompt(view, voice),
        seconds_left=seconds_left,
        guide=guide,
    )


def _told(view: View, start: int, voice: Voice) -> list[DescribedEvent]:
    """A discard's sentence tells the whole turn, so it needs the event before it."""
    events = view.events.since(max(0, start - 1))
    return [
        DescribedEvent(
            event.kind,
            event.seat,
            _plain(event.laid),
            _plain(event.taken),
            describe_turn(events[at - 1], event, voice) if event.kind == "discard" else describe_event(event, voice),
        )
        for at, event in enumerate(events)
        if at or not start
    ]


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
