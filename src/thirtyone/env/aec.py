"""Puts one game behind PettingZoo's agent-environment cycle."""

from operator import index
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from thirtyone.engine.cards import CARDS
from thirtyone.engine.rules import Rules
from thirtyone.env.batch import BatchEnv
from thirtyone.game.shuffle import branch
from thirtyone.kernel import observing
from thirtyone.kernel.layout import Array
from thirtyone.kernel.observing import VERSION, action_count, observation_size
from thirtyone.kernel.stepping import REFUSED, observe_one, step_one


class ThirtyOneEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": f"thirtyone_v{VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules | str, players: int, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be ansi, human or None, not {render_mode!r}")
        self._batch = BatchEnv(rules, players, 1)
        self._games, self._size = self._batch.games, observation_size(players)
        self.rules, self.render_mode = self._batch.rules, render_mode
        self._actions = action_count(self.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 127, (self._size,), np.int8),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents: list[str] = []
        self._seed: int | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Without a seed, it follows from the last seed that was given, if there was one."""
        self._seed = branch(self._seed, -2000) if seed is None and self._seed is not None else seed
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
        self._need_reset()
        observation, mask = np.empty(self._size, np.int8), np.empty(self._actions, np.int8)
        observe_one(self._games, self._seats[agent], observation, mask)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ValueError("no game is on: call reset")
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
        for agent in self.agents:
            if not playing >> self._seats[agent] & 1:
                self.rewards[agent], self.terminations[agent] = -1 / (len(self._seats) - 1), True
            elif over:
                self.rewards[agent], self.terminations[agent] = 1.0, True
        self._accumulate_rewards()
        self._deads_step_first()

    def _need_reset(self) -> None:
        if not hasattr(self, "agent_selection"):
            raise ValueError("no game is on: call reset")

    def render(self) -> str | None:
        """Show the table as the agent to move sees it."""
        seen = self.observe(self.agent_selection)["observation"]
        lives = seen[observing.SEATS + observing.LIVES :: observing.SEAT].tolist()
        hand, face_up = (
            _faces(seen[observing.HAND : observing.FACE_UP]),
            _faces(seen[observing.FACE_UP : observing.DISCARDS]),
        )
        text = f"{self.agent_selection}: {hand} | face up: {face_up} | lives from this seat on: {lives}"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _faces(slots: Array) -> str:
    cards = [slot for slot in slots.reshape(-1, observing.CARD) if slot.any()]
    return " ".join(CARDS[4 * slot[:13].argmax() + slot[13:].argmax()].face for slot in cards)
