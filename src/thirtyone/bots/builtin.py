"""Finds a built-in bot by its name."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from operator import index
from typing import TYPE_CHECKING, NamedTuple

from thirtyone.engine.errors import quoted, unknown
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.expert import opinions
from thirtyone.game.shuffle import branch
from thirtyone.language import Problem, tr
from thirtyone.policies import choose
from thirtyone.policies.packing import pack_view, unpack_move

if TYPE_CHECKING:
    from thirtyone.expert.net import Weights

Bot = Callable[[View], Move | str]

POLICIES = {
    "random": choose.RANDOM,
    "greedy": choose.GREEDY,
    "timing": choose.TIMING,
    "beginner": choose.BEGINNER,
    "steady": choose.STEADY,
    "expert": choose.EXTERNAL,
}


class Builtin(NamedTuple):
    name: str
    policy: int
    knock_at: int


def read_bot(name: str) -> Builtin:
    """Read a name such as "steady" or "greedy:27". It refuses a folder of weights, which no table may store."""
    kind, colon, setting = (part.strip() for part in str(name).lower().partition(":"))
    if kind not in POLICIES:
        raise Problem(unknown("bot", kind, POLICIES))
    if not colon:
        return Builtin(kind, POLICIES[kind], 25)
    if kind == "expert":
        raise Problem(tr("expert:FOLDER plays only in the arena, with join --bot and from get_bot: here, write expert"))
    if kind != "greedy":
        raise Problem(tr("the bot {bot} takes no setting; only greedy does, as in greedy:27", bot=kind))
    if not (setting.isdecimal() and len(setting) <= 2 and int(setting) <= 32):
        raise Problem(tr("greedy knocks at a whole number from 0 to 32, not {given}", given=quoted(setting)))
    return Builtin(f"greedy:{int(setting)}", choose.GREEDY, int(setting))


def chosen_weights(name: str) -> "Weights | None":
    """Read the weights that a name such as "expert:runs/2" chooses, or give None for any other name."""
    kind, colon, folder = str(name).partition(":")
    if not colon or kind.strip().lower() != "expert":
        return None
    if not folder.strip():
        raise Problem(tr("name a folder of weights after the colon, as in expert:runs/2"))
    # NumPy is loaded only for a bot that needs it.
    from thirtyone.expert.net import read_weights

    return read_weights(folder)


def expert_bot(weights: "Weights | None" = None, search: bool = True) -> Callable[[View], Move]:
    # Unlike a closure, a partial can be pickled for a worker.
    return partial(_expert_move, search=search, weights=weights)


def _expert_move(view: View, search: bool, weights: "Weights | None") -> Move:
    return opinions(view, search, weights)[0].move


def get_bot(name: str, seed: int | None = None) -> Callable[[View], Move]:
    """Make a built-in bot. With a seed, it makes the same moves when shown the same views in the same order."""
    weights = chosen_weights(name)
    return expert_bot(weights) if weights else table_bot(name, seed, search=True)


def table_bot(name: str, seed: int | None, search: bool) -> Callable[[View], Move]:
    """Make a bot for a table. It reads no folder, and `expert` does without its search unless `search` is true."""
    name, policy, knock_at = read_bot(name)
    if name == "expert":
        return expert_bot(search=search)
    start = int.from_bytes(os.urandom(8)) if seed is None else index(seed)
    decisions = count()

    def bot(view: View) -> Move:
        luck = branch(start, next(decisions)) >> 33
        return unpack_move(choose.choose(policy, knock_at, pack_view(view), luck))

    return bot
