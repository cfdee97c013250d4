"""A game with `expert` at the table, in compiled code."""

from typing import Any

from thirtyone.kernel.compiling import compiled
from thirtyone.kernel.deciding import decide
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.net import Mind, move_noting, pack_setting, settle_noting, sit_down_noting, think
from thirtyone.kernel.play import GOES_ON, deal
from thirtyone.kernel.search import Search, look_ahead
from thirtyone.kernel.view import pack_view
from thirtyone.policies.choose import EXPERT
from thirtyone.policies.expert import diary as at
from thirtyone.policies.expert.options import MOVE
from thirtyone.policies.packed import NOBODY, OPENING, PASS


@compiled
def play_with_experts(game: PackedGame, seed: Any, mind: Mind, search: Search) -> int:
    """Gives the number of decisions."""
    sit_down_noting(game, seed)
    decisions, written = 0, 0
    while game.players > 1:
        ending = deal(game)
        while ending == GOES_ON:
            seat = game.turn
            move = _expert(game, mind, search, written) if game.policy[seat] == EXPERT else decide(game)
            hand, widow, opening = game.hands[seat], game.face_up, game.phase == OPENING
            could_knock = game.knocker == NOBODY and (game.rules.first_lap_knock != 0 or game.turns >= game.players)
            ending = move_noting(game, move)
            decisions += 1
            if not opening:
                written = _write(search.diary, written, (seat, move, widow, hand ^ game.hands[seat], int(could_knock)))
            elif move == PASS:
                written = _write(search.diary, written, (seat, at.KEPT_HAND, 0, 0, 0))
        for seat in range(game.rules.seats):
            if game.playing >> seat & 1:
                written = _write(search.diary, written, (seat, at.SHOWED, 0, game.hands[seat], 0))
        settle_noting(game, ending)
    game.phase = OVER
    return decisions


@compiled
def _expert(game: PackedGame, mind: Mind, search: Search, written: int) -> int:
    view, setting = pack_view(game), pack_setting(game, False)
    best, size = think(mind, view, setting, game.notes)
    if view.widow and view.phase != OPENING:
        diary = search.diary[max(0, written - at.LONGEST_DIARY) : written]
        best = look_ahead(search, view, setting, game.notes, diary, mind.options[:size, MOVE], mind.ranks[:size])
    return int(mind.options[best, MOVE])


@compiled
def _write(diary: Array, written: int, entry: tuple[int, ...]) -> int:
    """Gives the diary's new length. A full one drops its older half."""
    if written == len(diary):
        written //= 2
        for row in range(written):
            for column in range(at.ENTRY_COLUMNS):
                diary[row, column] = diary[written + row, column]
    for column in range(at.ENTRY_COLUMNS):
        diary[written, column] = entry[column]
    return written + 1
