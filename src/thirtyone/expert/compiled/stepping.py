"""Steps a batch in which a learner has seat 0 and experts have the rest, as `kernel.stepping` does for simple bots."""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.engine.rules import Rules
from thirtyone.expert.compiled.match import best_move, search_for
from thirtyone.expert.compiled.memory import (
    Memory,
    move_with_memory,
    new_memory,
    set_up_with_memory,
    settle_with_memory,
)
from thirtyone.expert.compiled.net import NetBuffers, new_net_buffers, pad_to_lanes
from thirtyone.expert.compiled.search import SearchBuffers
from thirtyone.expert.net import Net, Weights, net_for
from thirtyone.kernel.compiling import compiled, entry_point
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.observing import move_for, observe
from thirtyone.kernel.play import NOT_ENDED, deal
from thirtyone.kernel.shuffle import branch
from thirtyone.kernel.stepping import NEXT_GAME, first_illegal, is_done, write_rewards


class _Opponents(NamedTuple):
    net: Net
    searches: bool
    buffers: NetBuffers
    memories: Memory  # with a row for each game in each array


class ExpertGames:
    def __init__(self, games: Array, rules: Rules, weights: Weights | None, searches: bool) -> None:
        net = pad_to_lanes(net_for(rules.exchange, weights))
        memories = Memory(*(np.zeros((len(games), *array.shape), array.dtype) for array in new_memory()))
        self._games, self._search = games, search_for(rules, [net])
        self._opponents = _Opponents(net, searches, new_net_buffers([net]), memories)

    def begin(self, seeds: Array, observations: Array, masks: Array, turns: Array) -> None:
        self._games["seed"] = seeds
        # With no actions, every game begins. A function of its own would have to be compiled as well.
        self.step(
            np.zeros(0, np.int64), observations, masks, turns, np.zeros((0, 0), np.float32), np.zeros(0, np.bool_)
        )

    def step(self, actions: Array, observations: Array, masks: Array, turns: Array, rewards: Array, done: Array) -> int:
        return _step_all(self._games, actions, observations, masks, rewards, done, self._opponents, self._search)


@entry_point
def _step_all(
    games: Array,
    actions: Array,
    observations: Array,
    masks: Array,
    rewards: Array,
    done: Array,
    opponents: _Opponents,
    search: SearchBuffers | None,
) -> int:
    refused, memories = first_illegal(games, actions), opponents.memories
    for index in range(len(games) if refused < 0 else 0):
        game, memory = games[index], Memory(memories.notes[index], memories.log[index], memories.log_size[index])
        if len(actions):
            _play_until_learner(
                game, memory, move_with_memory(game, memory, move_for(game, actions[index])), opponents, search
            )
            write_rewards(game, rewards[index])
            done[index] = is_done(game)
        if not len(actions) or done[index]:
            _begin(game, memory, branch(game.seed, NEXT_GAME) if len(actions) else game.seed, opponents, search)
        observe(game, game.turn, observations[index], masks[index])
    return refused


@compiled
def _begin(game: PackedGame, memory: Memory, seed: Any, opponents: _Opponents, search: SearchBuffers | None) -> None:
    while True:
        for seat in range(game.seats):
            game.bot_seed[seat] = branch(seed, -2 - seat)
        set_up_with_memory(game, memory, seed)
        _play_until_learner(game, memory, deal(game), opponents, search)
        game.unrewarded = (1 << game.seats) - 1
        if not is_done(game):
            return
        seed = branch(seed, NEXT_GAME)


@compiled
def _play_until_learner(
    game: PackedGame, memory: Memory, ending: int, opponents: _Opponents, search: SearchBuffers | None
) -> None:
    """Play until it is the learner's turn, or its game is over."""
    while True:
        while ending != NOT_ENDED:
            settle_with_memory(game, memory, ending)
            if game.players == 1:
                game.phase = OVER
                return
            ending = deal(game)
        if is_done(game) or game.turn == 0:
            return
        move = best_move(game, memory, opponents.net, opponents.buffers, search, opponents.searches)
        ending = move_with_memory(game, memory, move)
