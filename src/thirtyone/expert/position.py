"""Packs a View into the one value that the net and the search both take."""

from typing import NamedTuple

from thirtyone.engine.events import Event, Happening
from thirtyone.engine.legality import knock_refusal
from thirtyone.engine.steps import Action
from thirtyone.engine.view import View
from thirtyone.expert.move_log import KEPT_HAND, LONGEST_LOG, SHOWN_HAND
from thirtyone.expert.notes import COLUMNS, LIVES, Rows, note_move, note_showdown
from thirtyone.expert.recent import recent_events
from thirtyone.policies import packed
from thirtyone.policies.packed import PackedView
from thirtyone.policies.packing import card_set, opponents, pack_view
from thirtyone.policies.primitives import scoring_of

_MOVES = {
    **{Happening[action.name]: number for number, action in enumerate(Action)},
    Happening.KEEP: packed.PASS,
    Happening.SWAP_BLIND: packed.SWAP_ALL,
}


class Position(NamedTuple):
    """Everything that the expert knows at a decision. Apart from its own hand, all of it is public."""

    visible: PackedView  # not "view", an attribute that Numba allows only on arrays
    seat: int
    opponents: tuple[int, ...]  # eight seats, in the order of the view's `known`
    shown: int  # the cards that everyone saw go into this hand
    passes: int
    stock: int
    forgetful: bool  # whether the notes on this round are blank, as in a position typed in
    notes: Rows  # a row for each seat, as `notes` lays it out
    log: Rows  # the latest moves, as `move_log` lays them out


def pack_position(view: View, with_log: bool = False) -> Position:
    """Pack the View of the player to move. Only the search reads the log, so it is left empty unless asked for."""
    seat, others = view.seat or 0, opponents(view)
    return Position(
        visible=pack_view(view),
        seat=seat,
        opponents=(*others, *[seat] * (8 - len(others))),
        shown=card_set(view.known[seat]),
        passes=view.passes,
        stock=view.stock_size,
        forgetful=not view.events,
        notes=_take_notes(view),
        log=write_log(view) if with_log else [],
    )


def full_lives(view: View) -> list[int]:
    """Give each seat's lives with the bus counted as one, or 0 if it is out."""
    return [0 if seat in view.out else lives + view.rules.on_the_bus for seat, lives in enumerate(view.lives)]


def _take_notes(view: View) -> list[list[int]]:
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


def write_log(view: View) -> list[tuple[int, ...]]:
    """Write the move log of a widow game. Only the last rounds are read, so that a long game costs no more."""
    events = recent_events(view)
    results = view.results.since(len(view.results) - sum(event.kind is Happening.ROUND_END for event in events))
    log: list[tuple[int, ...]] = []
    face_up, turns, knocked, players = 0, 0, False, 0
    for event in events:
        kind, seat = event.kind, event.seat or 0
        if kind is Happening.DEAL:
            turns, knocked = 0, False
            players = sum(map(bool, results[0].hands)) if results else len(view.playing)
        elif kind is Happening.ROUND_END:
            log += [(at, SHOWN_HAND, 0, card_set(hand), 0) for at, hand in enumerate(results.pop(0).hands) if hand]
        elif kind is Happening.KEEP:
            log.append((seat, KEPT_HAND, 0, 0, 0))
        elif kind in _MOVES and kind is not Happening.SWAP_BLIND:
            could_knock = knock_refusal(view.rules, knocked, turns, players) is None
            log.append((seat, _move(event), face_up, card_set(event.laid + event.taken), could_knock))
            turns, knocked = turns + 1, knocked or kind is Happening.KNOCK
        face_up = _face_up_after(event, face_up)
    return log[-LONGEST_LOG:]


def _face_up_after(event: Event, face_up: int) -> int:
    if not event.laid:
        return face_up
    return card_set(event.laid) | (face_up ^ card_set(event.taken) if event.kind is Happening.SWAP else 0)


def _move(event: Event) -> int:
    if event.kind is Happening.SWAP:
        return packed.swap(event.laid[0].number, event.taken[0].number)
    return packed.discard(event.laid[0].number) if event.kind is Happening.DISCARD else _MOVES[event.kind]
