"""Reinforcement-learning environments: `env` for PettingZoo, `GymEnv` for Gymnasium, `BatchEnv` for NumPy."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from thirtyone.engine.rules import Rules
from thirtyone.env.batch import BatchEnv
from thirtyone.env.views import move_for, observe
from thirtyone.kernel.observing import VERSION

if TYPE_CHECKING:
    from thirtyone.env.aec import ThirtyOneEnv
    from thirtyone.env.gym import GymEnv as GymEnv

# GymEnv is left out, so that `import *` works without the extra.
__all__ = ["VERSION", "BatchEnv", "env", "move_for", "observe"]


def env(
    rules: Rules | str = "draw", players: int = 4, render_mode: str | None = None, rewards_at_end: bool = False
) -> "ThirtyOneEnv":
    """Return a PettingZoo AEC environment. `rules` is a Rules, a preset's name or a TOML file.

    >>> table = env("draw", players=2)
    >>> table.reset(seed=1)
    >>> table.agents
    ['player_0', 'player_1']
    """
    with _requires_extra():
        from thirtyone.env.aec import ThirtyOneEnv
    return ThirtyOneEnv(rules, players, render_mode, rewards_at_end)


def __getattr__(name: str) -> object:
    if name != "GymEnv":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with _requires_extra():
        from thirtyone.env.gym import GymEnv
    return GymEnv


@contextmanager
def _requires_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}: install thirtyone with its extra, as in: pip install '.[env]'") from None
