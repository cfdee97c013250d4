"""Offers reinforcement-learning environments on the kernel: `env` for PettingZoo, `BatchEnv` for NumPy."""

from typing import TYPE_CHECKING

from thirtyone.engine.rules import Rules
from thirtyone.env.batch import BatchEnv
from thirtyone.kernel.observing import VERSION

if TYPE_CHECKING:
    from thirtyone.env.aec import ThirtyOneEnv

__all__ = ["VERSION", "BatchEnv", "env"]


def env(rules: Rules | str = "draw", players: int = 4, render_mode: str | None = None) -> "ThirtyOneEnv":
    """Make a PettingZoo AEC environment. `rules` is a Rules, a preset's name or a TOML file."""
    try:
        from thirtyone.env.aec import ThirtyOneEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}: install thirtyone with its extra, as in: pip install '.[env]'") from None
    return ThirtyOneEnv(rules, players, render_mode)
