"""The PettingZoo environment: one game as an agent-environment cycle."""

from operator import index
from typing import Any, ClassVar

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from thirtyone.engine.rules import Rules
from thirtyone.env import spaces
from thirtyone.env.batch import BatchEnv
from thirtyone.env.views import as_text
from thirtyone.game.game import read_seed
from thirtyone.game.shuffle import branch
from thirtyone.kernel.layout import Array
from thirtyone.kernel.observing import VERSION, action_count, observation_size
from thirtyone.kernel.stepping import REFUSED, observe_one, step_one


class ThirtyOneEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": f"thirtyone_v{VERSION}",
        "render_modes": spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules | str, players: int, render_mode: str | None, rewards_at_end: bool) -> None:
        spaces.check_render_mode(render_mode)
        self._batch = batch = BatchEnv(rules, players, 1)
        self._games, self._size = batch.games, observation_size(batch.rules, batch.players)
        self.rules, self.render_mode, self._rewards_at_end = batch.rules, render_mode, rewards_at_end
        self._actions = action_count(self.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(batch.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: gymnasium.spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: spaces.observation_space(batch) for agent in self.possible_agents}
        self.state_space = spaces.int8_box(127, self._size * batch.players)
        self.agents: list[str] = []
        self._seed: int | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Without a seed, it follows from the last seed that was given, if there was one."""
        self._seed = branch(self._seed, -2000) if seed is None and self._seed is not None else read_seed(seed)
        self.agent_selection = self.possible_agents[self._batch.reset(self._seed).turns[0]]
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        # Anyone whom the deal itself put out is told at the first step, as a reset may end nobody.
        self._playing = (1 << len(self.agents)) - 1

    def observe(self, agent: str) -> dict[str, Array]:
        self._require_reset()
        observation, mask = np.empty(self._size, np.int8), np.empty(self._actions, np.int8)
        observe_one(self._games, self._seats[agent], observation, mask)
        return {"observation": observation, "action_mask": mask}

    def state(self) -> Array:
        """Return every seat's observation, one after another. It shows all the hands, so it is for a critic only."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ValueError(spaces.NO_GAME)
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        state = step_one(self._games, index(action)) if action is not None and 0 <= action < self._actions else REFUSED
        if state == REFUSED:
            legal = np.flatnonzero(self.observe(self.agent_selection)["action_mask"]).tolist()
            raise ValueError(f"action {action} is illegal for {self.agent_selection}, who may play {legal}")
        self.agent_selection = self.possible_agents[state & 15]
        if state >> 4 != self._playing:
            self._reward(state >> 4)
        if self.render_mode == "human":
            self.render()

    def _reward(self, playing: int) -> None:
        self._playing, over = playing, playing.bit_count() == 1
        if self._rewards_at_end and not over:
            return
        for agent in self.agents:
            if not playing >> self._seats[agent] & 1:
                self.rewards[agent], self.terminations[agent] = -1 / (len(self._seats) - 1), True
            elif over:
                self.rewards[agent], self.terminations[agent] = 1.0, True
        self._accumulate_rewards()
        self._deads_step_first()

    def _require_reset(self) -> None:
        if not hasattr(self, "agent_selection"):
            raise ValueError(spaces.NO_GAME)

    def render(self) -> str | None:
        """Show the table as the agent to move sees it."""
        self._require_reset()
        seen = self.observe(self.agent_selection)["observation"]
        return spaces.rendered(f"{self.agent_selection}: {as_text(seen, self._batch.players)}", self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
