"""Packs a View into the one value that the net and the search both take."""

from typing import NamedTuple

from thirtyone.engine.events import Event, Happening
from thirtyone.engine.legality import knock_refusal
from thirtyone.engine.settlement import Seats
from thirtyone.engine.steps import Action
from thirtyone.engine.view import View
from thirtyone.expert.move_log import KEPT_HAND, MAX_LOG, SHOWN_HAND, TOOK_BLIND
from thirtyone.expert.notes import (
    COLUMNS,
    LIVES,
    TALLIED_ROUNDS,
    Rows,
    forget_round,
    note_move,
    note_showdown,
    note_style,
    note_swap,
)
from thirtyone.expert.recent import recent_rounds
from thirtyone.policies import packed
from thirtyone.policies.packed import PackedView
from thirtyone.policies.packed_rules import FINAL_PASS, PackedRules, pack_rules
from thirtyone.policies.packing import card_set, opponents, pack_view

_MOVES = {
    **{Happening[action.name]: number for number, action in enumerate(Action)},
    Happening.KEEP: packed.PASS,
    Happening.SWAP_BLIND: packed.SWAP_ALL,
}


class PackedPosition(NamedTuple):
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


def pack_position(view: View, with_log: bool = False) -> PackedPosition:
    """Pack the View of the player to move. Only the search reads the log, so it is left empty unless asked for."""
    seat, others = view.seat or 0, opponents(view)
    return PackedPosition(
        visible=pack_view(view),
        seat=seat,
        opponents=(*others, *[seat] * (8 - len(others))),
        shown=card_set(view.known[seat]),
        passes=view.passes,
        stock=view.stock_size,
        forgetful=not view.events and bool(view.turns or view.widow),
        notes=_take_notes(view),
        log=write_log(view) if with_log else [],
    )


def full_lives(view: View) -> list[int]:
    """Return each seat's lives with the bus counted as one, or 0 if it is out."""
    return [0 if seat in view.out else lives + view.rules.on_the_bus for seat, lives in enumerate(view.lives)]


def _take_notes(view: View) -> list[list[int]]:
    notes = [[0] * COLUMNS for _ in view.players]
    for result in view.results:
        for seat, score in enumerate(result.scores):
            if score:
                note_showdown(notes[seat], score.value, seat == result.knocker)
    for events, playing, _ in recent_rounds(view, TALLIED_ROUNDS):
        for row in notes:
            forget_round(row)
        _note_round(notes, events, playing, pack_rules(view.rules))
    for row, lives in zip(notes, full_lives(view), strict=True):
        row[LIVES] = lives
    return notes


def _note_round(notes: Rows, events: list[Event], playing: Seats, rules: PackedRules) -> None:
    face_up, known, passes, anyone_stands = 0, [0] * len(notes), 0, False
    left = dict(zip(playing, (*playing[1:], playing[0]), strict=True))
    for event in events:
        if event.kind in _MOVES and (seat := event.seat) is not None:
            move, opening = _move(event), event.kind in (Happening.KEEP, Happening.SWAP_BLIND)
            note_move(notes[seat], move, opening, face_up, rules.scoring, rules.widow)
            if not opening:
                laid, taken = card_set(event.laid), card_set(event.taken)
                known[seat] = (known[seat] | taken) & ~laid
                if rules.widow:
                    note_swap(notes[seat], laid | taken, passes + 1 == len(playing))
                if not anyone_stands:
                    note_style(notes[seat], move, face_up, laid | taken, known[seat], known[left[seat]], rules)
                passes = passes + 1 if move == packed.PASS else 0
        passes = 0 if event.kind is Happening.NEW_WIDOW else passes
        anyone_stands = anyone_stands or _stands(event, rules)
        face_up = _face_up_after(event, face_up)


def _stands(event: Event, rules: PackedRules) -> bool:
    """Return whether an event leaves its player with no more turns, where nobody stood before it."""
    if rules.passing == FINAL_PASS and event.kind in (Happening.PASS, Happening.SWAP_ALL):
        return event.kind is Happening.PASS or packed.is_last_swap(rules, packed.SWAP_ALL)
    return event.kind in (Happening.KNOCK, Happening.SHOW)


def write_log(view: View) -> list[tuple[int, ...]]:
    """Write the move log of a widow game. Only the last rounds are read, so that a long game costs no more."""
    log: list[tuple[int, ...]] = []
    for events, playing, result in recent_rounds(view):
        face_up, turns, last_turns = 0, 0, False
        for event in events:
            kind, seat = event.kind, event.seat or 0
            if kind in (Happening.KEEP, Happening.SWAP_BLIND):
                log.append((seat, KEPT_HAND if kind is Happening.KEEP else TOOK_BLIND, 0, 0, 0))
            elif kind in _MOVES:
                knock_open = knock_refusal(view.rules, last_turns, turns, len(playing)) is None
                could_knock = knock_open and not (view.rules.knock_after_move and event.laid)
                log.append((seat, _move(event), face_up, card_set(event.laid + event.taken), could_knock))
                turns += 1
            last_turns = last_turns or kind in (Happening.KNOCK, Happening.SHOW)
            face_up = _face_up_after(event, face_up)
        log += [
            (at, SHOWN_HAND, 0, card_set(hand), 0) for at, hand in enumerate(result.hands if result else ()) if hand
        ]
    return log[-MAX_LOG:]


def _face_up_after(event: Event, face_up: int) -> int:
    if not event.laid or event.kind is Happening.SHOW:
        return face_up
    return card_set(event.laid) | (face_up ^ card_set(event.taken) if event.kind is Happening.SWAP else 0)


def _move(event: Event) -> int:
    if event.kind is Happening.SWAP:
        return packed.swap(event.laid[0].number, event.taken[0].number)
    return packed.discard(event.laid[0].number) if event.kind is Happening.DISCARD else _MOVES[event.kind]
