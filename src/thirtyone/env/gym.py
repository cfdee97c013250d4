"""The Gymnasium environment: one seat of a game, with bots in the others."""

from typing import Any

import gymnasium
import numpy as np

from thirtyone.bots.builtin import Bot
from thirtyone.engine.rules import Rules
from thirtyone.env import spaces
from thirtyone.env.batch import BatchEnv, BatchStep
from thirtyone.env.views import as_text
from thirtyone.game.game import read_seed
from thirtyone.game.shuffle import MASK
from thirtyone.kernel.layout import Array
from thirtyone.kernel.observing import action_count

Observation = dict[str, Array]


class GymEnv(gymnasium.Env[Observation, Any]):
    """A Gymnasium environment in which the learner has seat 0. An episode ends when it wins or goes out.

    >>> table = GymEnv("draw", players=2, opponents="greedy")
    >>> observation, info = table.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = table.step(table.action_masks().argmax())
    >>> reward, terminated
    (0.0, False)
    """

    metadata = {"render_modes": spaces.RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (Gymnasium declares it so.)

    def __init__(
        self,
        rules: Rules | str = "draw",
        players: int = 4,
        opponents: str | Bot = "steady",
        render_mode: str | None = None,
    ) -> None:
        spaces.check_render_mode(render_mode)
        if opponents is None:
            raise ValueError("GymEnv has one learner, so it needs opponents: a bot's name, or a function")
        self._batch = BatchEnv(rules, players, 1, opponents)
        self.rules, self.render_mode = self._batch.rules, render_mode
        self.observation_space = spaces.observation_space(self._batch)
        self.action_space = gymnasium.spaces.Discrete(action_count(self.rules))
        self._seen: Observation | None = None
        self._over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = read_seed(seed)
        super().reset(seed=None if seed is None else seed & MASK)
        self._over = False
        return self._show(self._batch.reset(int(self.np_random.integers(2**63)) if seed is None else seed)), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. An illegal one loses the game, because Gymnasium's tools try actions without a mask."""
        if self._over:
            raise ValueError(spaces.NO_GAME)
        if np.asarray(action).item() not in np.flatnonzero(self.action_masks()).tolist():
            self._over = True
            return self._show(None), -1 / (self._batch.players - 1), True, False, {"illegal": True}
        step = self._batch.step(np.reshape(action, 1))
        self._over = bool(step.done[0])
        return self._show(None if self._over else step), float(step.rewards[0, 0]), self._over, False, {}

    def action_masks(self) -> Array:
        """Return the mask of legal actions, under the name that MaskablePPO expects."""
        return self._latest()["action_mask"].astype(bool)

    def render(self) -> Any:
        seen = self._latest()["observation"]
        return spaces.rendered(
            "The game is over." if self._over else as_text(seen, self._batch.players), self.render_mode
        )

    def _show(self, step: BatchStep | None) -> Observation:
        """Return the observation of a step, or zeros for the end of the game."""
        if step is None:
            self._seen = {name: np.zeros_like(array) for name, array in self._latest().items()}
        else:
            self._seen = {"observation": step.observations[0].copy(), "action_mask": step.masks[0].copy()}
        if self.render_mode == "human":
            self.render()
        return self._seen

    def _latest(self) -> Observation:
        if self._seen is None:
            raise ValueError(spaces.NO_GAME)
        return self._seen
