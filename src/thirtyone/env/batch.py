"""The vectorised environment, which steps many games at once."""

import os
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple, Protocol

import numpy as np

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.engine.rules import Rules
from thirtyone.engine.state import check_players
from thirtyone.env.engine_games import EngineGames
from thirtyone.game.files import read_rules
from thirtyone.game.game import read_seed
from thirtyone.game.shuffle import MASK
from thirtyone.kernel.layout import Array, new_games
from thirtyone.kernel.observing import action_count, observation_size
from thirtyone.kernel.stepping import KernelGames
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.python_files import new_player
from thirtyone.lab.running import RunningBots, load
from thirtyone.policies.choose import EXTERNAL


class Games(Protocol):
    """Plays a batch's games. The arrays after the first are those of a BatchStep, to be filled in."""

    def begin(self, seeds: Array, observations: Array, masks: Array, turns: Array) -> None: ...

    def step(self, actions: Array, observations: Array, masks: Array, turns: Array, rewards: Array, done: Array) -> int:
        """Step every game and return -1. If an action is illegal, change nothing and return the first such game."""


class BatchStep(NamedTuple):
    """A row for each game. The arrays are written over by the next step: copy what you keep."""

    observations: Array  # of the seat to move
    masks: Array
    turns: Array  # the seat to move
    rewards: Array  # a column for each seat
    done: Array  # the game ended, and the first three are already those of the next


class BatchEnv:
    """`size` games that are stepped together.

    With `opponents`, that bot plays every seat but 0, and a game ends when seat 0 is out.

    >>> batch = BatchEnv("draw", players=3, size=8, opponents="greedy")
    >>> step = batch.reset(seed=1)
    >>> step = batch.step(step.masks.argmax(axis=1))
    >>> step.rewards.shape
    (8, 3)
    """

    def __init__(
        self, rules: Rules | str = "draw", players: int = 4, size: int = 1024, opponents: str | Bot | None = None
    ) -> None:
        check_players(players)
        if not isinstance(size, int | Integral) or size < 1:
            raise ValueError(f"size must be a whole number from 1, not {size!r}")
        self.rules = rules if isinstance(rules, Rules) else read_rules(os.fspath(rules))
        self.players, self.size = int(players), int(size)
        self.games = new_games(self.rules, self.players, self.size)
        self.games["policy"], self.games["learners"] = EXTERNAL, (1 << self.players) - 1 if opponents is None else 1
        self._games = self._games_against(opponents)
        self._step = BatchStep(
            np.zeros((size, observation_size(self.rules, self.players)), np.int8),
            np.zeros((size, action_count(self.rules)), np.int8),
            np.zeros(size, np.int64),
            np.zeros((size, players), np.float32),
            np.zeros(size, np.bool_),
        )
        self._begun = False

    def _games_against(self, opponents: str | Bot | None) -> Games:
        if opponents is None:
            return KernelGames(self.games)
        if callable(opponents):
            return EngineGames(self.rules, self.players, lambda seed: new_player(opponents))
        if not isinstance(opponents, str):
            raise ValueError(f"opponents is a bot's name, or a function from a View to a move, not {quote(opponents)}")
        entrant = read_entrant(opponents)
        if entrant.builtin is None:
            return EngineGames(self.rules, self.players, partial(load, entrant, running=RunningBots()))
        if entrant.builtin.uses_net:
            # The expert's code is loaded only for a batch that needs it.
            from thirtyone.expert.compiled.stepping import ExpertGames

            return ExpertGames(self.games, self.rules, entrant.builtin.weights, entrant.builtin.searches)
        self.games["policy"][:, 1:], self.games["knock_at"] = entrant.builtin.policy, entrant.builtin.knock_at
        return KernelGames(self.games)

    def reset(self, seed: int | None = None) -> BatchStep:
        """Start every game. Game i gets the deals of `Game(..., seed=seed + i)`."""
        seed = read_seed(seed)
        first = int.from_bytes(os.urandom(8)) if seed is None else seed & MASK
        self._games.begin(np.uint64(first) + np.arange(self.size, dtype=np.uint64), *self._step[:3])
        self._step.rewards[:], self._step.done[:], self._begun = 0, False, True
        return self._step

    def step(self, actions: Any) -> BatchStep:
        """Make one action in each game. An illegal one is a ValueError, and no game moves."""
        if not self._begun:
            raise ValueError("call reset before step")
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise ValueError(f"step takes {self.size} whole numbers, not {chosen.dtype} of shape {chosen.shape}")
        refused = self._games.step(np.ascontiguousarray(chosen, np.int64), *self._step)
        if refused >= 0:
            legal = np.flatnonzero(self._step.masks[refused]).tolist()
            raise ValueError(f"action {chosen[refused]} is illegal in game {refused}, which allows {legal}")
        return self._step
