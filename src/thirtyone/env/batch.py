"""Steps many games at once."""

import os
from typing import Any, NamedTuple

import numpy as np

from thirtyone.bots.builtin import read_bot
from thirtyone.engine.rules import Rules
from thirtyone.engine.state import check_players
from thirtyone.game.files import read_rules
from thirtyone.game.shuffle import MASK
from thirtyone.kernel.layout import Array, new_games
from thirtyone.kernel.observing import action_count, observation_size
from thirtyone.kernel.stepping import begin_all, step_all
from thirtyone.policies.choose import EXTERNAL


class Step(NamedTuple):
    """A row for each game. The arrays are written over by the next step: copy what you keep."""

    observations: Array  # of the seat to move
    masks: Array
    turns: Array  # the seat to move
    rewards: Array  # a column for each seat
    done: Array  # the game ended, and the first three are already those of the next


class BatchEnv:
    """Holds `size` games. With `opponents`, that bot plays every seat but 0, and a game ends when seat 0 is out."""

    def __init__(
        self, rules: Rules | str = "draw", players: int = 4, size: int = 1024, opponents: str | None = None
    ) -> None:
        check_players(players)
        if not isinstance(size, int) or size < 1:
            raise ValueError(f"size must be a whole number from 1, not {size!r}")
        self.rules = rules if isinstance(rules, Rules) else read_rules(os.fspath(rules))
        self.players, self.size = players, size
        self.games = new_games(self.rules, players, size)
        self.games["policy"], self.games["learners"] = EXTERNAL, (1 << players) - 1
        if opponents is not None:
            bot = read_bot(opponents)
            if bot.name == "expert":
                raise ValueError("the expert cannot play inside a batch: the strongest that can is steady")
            self.games["policy"][:, 1:], self.games["knock_at"], self.games["learners"] = bot.policy, bot.knock_at, 1
        self._step = Step(
            np.zeros((size, observation_size(players)), np.int8),
            np.zeros((size, action_count(self.rules)), np.int8),
            np.zeros(size, np.int64),
            np.zeros((size, players), np.float32),
            np.zeros(size, np.bool_),
        )
        self._begun = False

    def reset(self, seed: int | None = None) -> Step:
        """Start every game. Game i gets the deals of `Game(..., seed=seed + i)`."""
        first = int.from_bytes(os.urandom(8)) if seed is None else int(seed) & MASK
        begin_all(self.games, np.uint64(first) + np.arange(self.size, dtype=np.uint64), *self._step[:3])
        self._step.rewards[:], self._step.done[:], self._begun = 0, False, True
        return self._step

    def step(self, actions: Any) -> Step:
        """Make one action in each game. An illegal one is a ValueError, and no game moves."""
        if not self._begun:
            raise ValueError("call reset before step")
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise ValueError(f"step takes {self.size} whole numbers, not {chosen.dtype} of shape {chosen.shape}")
        refused = step_all(self.games, np.ascontiguousarray(chosen, np.int64), *self._step)
        if refused >= 0:
            legal = np.flatnonzero(self._step.masks[refused]).tolist()
            raise ValueError(f"action {chosen[refused]} is illegal in game {refused}, which allows {legal}")
        return self._step
