"""The Gymnasium spaces and the rendering that `GymEnv` and the PettingZoo environment share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from thirtyone.env.batch import BatchEnv
from thirtyone.kernel.observing import action_count, observation_size

RENDER_MODES = ["ansi", "human"]
NO_GAME = "no game is on: call reset"


def int8_box(highest: int, count: int) -> Any:
    return spaces.Box(np.int8(0), np.int8(highest), (count,), np.int8)


def observation_space(batch: BatchEnv) -> Any:
    observation, mask = (
        int8_box(127, observation_size(batch.rules, batch.players)),
        int8_box(1, action_count(batch.rules)),
    )
    return spaces.Dict(observation=observation, action_mask=mask)


def check_render_mode(mode: str | None) -> None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be ansi, human or None, not {mode!r}")


def rendered(text: str, mode: str | None) -> str | None:
    if mode != "human":
        return text
    print(text)
    return None
