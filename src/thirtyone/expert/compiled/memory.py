"""Keeps the expert's notes and move log while a kernel game is played, as `expert.position` does from a View."""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.expert.move_log import ENTRY_COLUMNS, KEPT_HAND, MAX_LOG, SHOWN_HAND, TOOK_BLIND
from thirtyone.expert.notes import COLUMNS, LIVES, forget_round, note_move, note_showdown, note_style, note_swap
from thirtyone.expert.position import PackedPosition
from thirtyone.kernel.compiling import compiled, inlined, rules_tuple
from thirtyone.kernel.layout import Array, PackedGame
from thirtyone.kernel.play import make_move, set_up
from thirtyone.kernel.settlement import settle
from thirtyone.kernel.view import knock_is_open, opponents, pack_view
from thirtyone.policies.packed import DRAW, KNOCK, OPENING, PASS, THEN_KNOCK, PackedView
from thirtyone.policies.primitives import hand_value


class Memory(NamedTuple):
    """What has been seen of one game. It is all public, so the experts at a table share it."""

    notes: Array
    log: Array
    log_size: Array  # one number


def new_memory() -> Memory:
    return Memory(
        notes=np.zeros((MAX_PLAYERS, COLUMNS), np.int64),
        log=np.zeros((2 * MAX_LOG, ENTRY_COLUMNS), np.int64),
        log_size=np.zeros(1, np.int64),
    )


@inlined
def position_of(game: PackedGame, memory: Memory) -> PackedPosition:
    return position_with(game, memory, pack_view(game), False)


@inlined
def position_with(game: PackedGame, memory: Memory, view: PackedView, forgetful: bool) -> PackedPosition:
    size = memory.log_size[0]
    return PackedPosition(
        visible=view,
        seat=game.turn,
        opponents=opponents(game),
        shown=game.known[game.turn],
        passes=game.passes,
        stock=game.size - game.top,
        forgetful=forgetful,
        notes=memory.notes,
        log=memory.log[max(0, size - MAX_LOG) : size],
    )


@compiled
def full_lives(game: PackedGame, seat: int) -> int:
    """Return a seat's lives with the bus counted as one, or 0 if it is out."""
    return int((game.lives[seat] + game.rules.on_the_bus) * (game.playing >> seat & 1))


@compiled
def set_up_with_memory(game: PackedGame, memory: Memory, seed: Any) -> None:
    set_up(game, seed)
    memory.log_size[0] = 0
    for seat in range(game.seats):
        for column in range(COLUMNS):
            memory.notes[seat, column] = 0
        memory.notes[seat, LIVES] = full_lives(game, seat)


@compiled
def move_with_memory(game: PackedGame, memory: Memory, move: int) -> int:
    seat, face_up, opening = game.turn, game.face_up, game.phase == OPENING
    row, hand, could_knock = memory.notes[seat], game.hands[seat], knock_is_open(game)
    known, anyone_stands, others_passed = game.known[seat] | face_up, game.standing, game.passes + 1 == game.players
    note_move(row, move, opening, face_up, game.rules.scoring, game.rules.widow != 0)
    ending = make_move(game, move)
    if opening:
        _log(memory, (seat, KEPT_HAND if move == PASS else TOOK_BLIND, 0, 0, 0))
        return ending
    # Nobody else sees a card that is drawn.
    moved = 0 if move == DRAW else hand ^ game.hands[seat]
    if not anyone_stands:
        # This is what was known before any 31 was shown.
        known &= game.known[seat]
        note_style(row, move, face_up, moved, known, game.known[game.left[seat]], rules_tuple(game.rules))
    if game.rules.widow:
        note_swap(row, moved, others_passed)
        # Where a swap may end with a knock, the hand before it says nothing of the value at which the player knocks.
        could_knock = could_knock and not (game.rules.knock_after_move and moved != 0)
        _log(memory, (seat, move & ~THEN_KNOCK, face_up, moved, int(could_knock)))
        if move & THEN_KNOCK:
            _log(memory, (seat, KNOCK, face_up ^ moved, 0, 1))
    return ending


@compiled
def settle_with_memory(game: PackedGame, memory: Memory, ending: int) -> None:
    for seat in range(game.seats):
        if game.playing >> seat & 1:
            note_showdown(memory.notes[seat], hand_value(game.rules.scoring, game.hands[seat]), seat == game.knocker)
            _log(memory, (seat, SHOWN_HAND, 0, game.hands[seat], 0))
    settle(game, ending)
    for seat in range(game.seats):
        forget_round(memory.notes[seat])
        memory.notes[seat, LIVES] = full_lives(game, seat)


@compiled
def _log(memory: Memory, entry: tuple[int, ...]) -> None:
    """Add an entry to the log. A full log first drops its older half."""
    log, size = memory.log, memory.log_size[0]
    if size == len(log):
        size //= 2
        for row in range(size):
            for column in range(ENTRY_COLUMNS):
                log[row, column] = log[size + row, column]
    for column in range(ENTRY_COLUMNS):
        log[size, column] = entry[column]
    memory.log_size[0] = size + 1
