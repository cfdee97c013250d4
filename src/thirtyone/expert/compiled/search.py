"""Improves on the net's choice in a widow game, by solving a duel or else by rollouts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from thirtyone.expert import move_log
from thirtyone.expert.compiled.duel import DuelBuffers, can_be_solved, duel_move, new_duel_buffers
from thirtyone.expert.compiled.net import pad_to_lanes
from thirtyone.expert.compiled.rollouts import RolloutBuffers, new_rollout_buffers, roll_out
from thirtyone.expert.net import Net, Weights, net_for
from thirtyone.expert.notes import ROUNDS
from thirtyone.expert.position import PackedPosition
from thirtyone.game.shuffle import MASK
from thirtyone.kernel.compiling import entry_point
from thirtyone.kernel.layout import Array
from thirtyone.kernel.shuffle import branch
from thirtyone.policies.packed_rules import PackedRules

# Rollouts gain more than the solver against an opponent who is less unpredictable than this, as they play like one.
PREDICTABLE = 0.05


class SearchBuffers(NamedTuple):
    """The arrays that a search writes to. They are made beforehand, so that the kernel never allocates."""

    rollouts: RolloutBuffers
    duel: DuelBuffers


def new_search_buffers(rules: PackedRules, nets: Sequence[Net]) -> SearchBuffers:
    return SearchBuffers(new_rollout_buffers(rules), new_duel_buffers(nets))


def best_index(
    position: PackedPosition, moves: list[int], ranks: list[float], weights: Weights | None, seed: int
) -> int:
    """Search a position that was packed from a View, and return the index of the move to make."""
    notes = np.array(position.notes, np.int64)
    log = np.array(position.log, np.int64).reshape(-1, move_log.ENTRY_COLUMNS)
    net, position = _padded(weights.files["widow"] if weights else None), position._replace(notes=notes, log=log)
    search = new_search_buffers(position.visible.rules, [net])
    return look_ahead(search, net, position, np.array(moves, np.int64), np.array(ranks), np.uint64(seed & MASK))


@lru_cache(maxsize=9)
def _padded(file: bytes | None) -> Net:
    return pad_to_lanes(net_for("widow", Weights("", {"widow": file}) if file else None))


@entry_point
def look_ahead(search: SearchBuffers, net: Net, position: PackedPosition, moves: Array, ranks: Array, seed: Any) -> int:
    """Return the index of one of `moves`, whose values by the net are `ranks`. `seed` is the bot's own."""
    view, rollouts = position.visible, search.rollouts
    own_seed = branch(branch(seed, position.notes[position.seat, ROUNDS]), view.turns)
    move_log.read_habits(position.log, len(position.log), view.rules.scoring, rollouts.habits)
    if can_be_solved(view) and move_log.unpredictability(rollouts.habits[position.opponents[0]]) > PREDICTABLE:
        return duel_move(search.duel, rollouts.world[0], net, position, moves, ranks, own_seed)
    return roll_out(rollouts, position, moves, ranks, own_seed)
