"""`expert`'s notes, setting and diary, from the engine's View. Never compiled."""

from thirtyone.engine.events import Event, Happening
from thirtyone.engine.rules import OPTIONS
from thirtyone.engine.steps import Action
from thirtyone.engine.view import View
from thirtyone.policies import packed
from thirtyone.policies.expert.diary import KEPT_HAND, LONGEST_DIARY, SHOWED
from thirtyone.policies.expert.notes import COLUMNS, LIVES, Setting, note_move, note_showdown
from thirtyone.policies.packing import card_set, opponents
from thirtyone.policies.primitives import scoring_of

_MOVES = {
    **{Happening[action.name]: number for number, action in enumerate(Action)},
    Happening.KEEP: packed.PASS,
    Happening.SWAP_BLIND: packed.SWAP_ALL,
}


def full_lives(view: View) -> list[int]:
    """For each seat, with the bus counted as a life, and 0 for one that is out."""
    return [0 if seat in view.out else lives + view.rules.on_the_bus for seat, lives in enumerate(view.lives)]


def take_notes(view: View) -> list[list[int]]:
    notes = [[0] * COLUMNS for _ in view.players]
    for row, lives in zip(notes, full_lives(view), strict=True):
        row[LIVES] = lives
    for result in view.results:
        for seat, score in enumerate(result.scores):
            if score:
                note_showdown(notes[seat], score.value, seat == result.knocker)
    face_up, scoring, widow = 0, scoring_of(view.rules), view.rules.exchange == "widow"
    for event in view.round_events:
        if event.kind in _MOVES and event.seat is not None:
            opening = event.kind in (Happening.KEEP, Happening.SWAP_BLIND)
            note_move(notes[event.seat], _move(event), opening, face_up, scoring, widow)
        face_up = _face_up_after(event, face_up)
    return notes


def write_diary(view: View) -> list[tuple[int, ...]]:
    """Of a widow game. Only the last rounds are read, so that a long game costs no more."""
    events: list[Event] = []
    for event in reversed(view.events):
        events.append(event)
        # At least every other event gives an entry.
        if event.kind is Happening.DEAL and len(events) > 2 * LONGEST_DIARY:
            break
    results = view.results.since(len(view.results) - sum(event.kind is Happening.ROUND_END for event in events))
    diary: list[tuple[int, ...]] = []
    face_up, turns, knocked, players = 0, 0, False, 0
    for event in reversed(events):
        kind, seat = event.kind, event.seat or 0
        if kind is Happening.DEAL:
            turns, knocked = 0, False
            players = sum(map(bool, results[0].hands)) if results else len(view.playing)
        elif kind is Happening.ROUND_END:
            diary += [(at, SHOWED, 0, card_set(hand), 0) for at, hand in enumerate(results.pop(0).hands) if hand]
        elif kind is Happening.KEEP:
            diary.append((seat, KEPT_HAND, 0, 0, 0))
        elif kind in _MOVES and kind is not Happening.SWAP_BLIND:
            could_knock = not knocked and (view.rules.first_lap_knock or turns >= players)
            diary.append((seat, _move(event), face_up, card_set(event.laid + event.taken), could_knock))
            turns, knocked = turns + 1, knocked or kind is Happening.KNOCK
        face_up = _face_up_after(event, face_up)
    return diary[-LONGEST_DIARY:]


def _face_up_after(event: Event, face_up: int) -> int:
    if not event.laid:
        return face_up
    return card_set(event.laid) | (face_up ^ card_set(event.taken) if event.kind is Happening.SWAP else 0)


def _move(event: Event) -> int:
    if event.kind is Happening.SWAP:
        return packed.swap(event.laid[0].number, event.taken[0].number)
    return packed.discard(event.laid[0].number) if event.kind is Happening.DISCARD else _MOVES[event.kind]


def pack_setting(view: View) -> Setting:
    rules, seat, others = view.rules, view.seat or 0, opponents(view)
    return Setting(
        seat=seat,
        opponents=(*others, *[seat] * (8 - len(others))),
        shown=card_set(view.known[seat]),
        passes=view.passes,
        stock=view.stock_size,
        lap_limit=rules.lap_limit,
        knock_minimum=rules.knock_minimum,
        first_lap_knock=rules.first_lap_knock,
        blitz_charges_all=rules.blitz_charges == "all",
        high_card=rules.ties == "high_card",
        tied_knocker=OPTIONS["tied_knocker"].place_of(rules.tied_knocker),
        empty_stock=OPTIONS["empty_stock"].place_of(rules.empty_stock),
        new_widow=rules.all_pass == "new_widow",
        forgetful=not view.events,
    )
