"""Chooses the rules and the opponents that the expert trains with."""

import random

import numpy as np

from thirtyone.engine.options import Value
from thirtyone.engine.rules import OPTIONS, Rules
from thirtyone.kernel.layout import Array, new_games
from thirtyone.policies.choose import BEGINNER, EXTERNAL, GREEDY, STEADY

# At a widow a duel is the hardest game to learn, and a large table gives many more decisions than a small one.
PLAYERS = {
    "pile": {2: 46, 3: 11, 4: 27, 5: 6, 6: 4, 7: 2, 8: 1.5, 9: 2.5},
    "widow": {2: 61, 3: 7, 4: 25, 5: 2.8, 6: 1.8, 7: 0.8, 8: 0.6, 9: 1},
}
# An opponent is a simple bot, the net itself as it learns, or a rival that an earlier generation has left.
SIMPLE, ITSELF, RIVAL = range(3)
# A net that meets only itself never learns to profit from weak play, and one that seldom does can be exploited.
KINDS = {"pile": (45, 40, 15), "widow": (25, 37, 38)}
# `timing` is left out, so that it stays a fair test.
SIMPLE_BOTS = {
    **{(GREEDY, knock_at): 2.0 for knock_at in range(18, 31)},
    (GREEDY, 25): 38.0,
    (GREEDY, 31): 12.0,
    (STEADY, 0): 18.0,
    (BEGINNER, 0): 6.0,
}
PRESETS = {"pile": {"draw": 72, "scat": 28}, "widow": {"widow": 52, "schwimmen": 23, "eenendertigen": 25}}
# Of these options only a few values are common at real tables.
USUAL = {"lives": range(1, 7), "lap_limit": (1, 2, 3, 4, 6, 30, 30, 30), "round_limit": range(9)}
MIXED_TABLES = 0.25

Seat = tuple[int, int, int]  # its kind, its policy, and the value at which `greedy` knocks


def random_rules(rng: random.Random, exchange: str) -> Rules:
    """Choose rules that are mostly a preset, and otherwise one with a few options changed, or many."""
    rules = Rules.preset(*rng.choices(list(PRESETS[exchange]), list(PRESETS[exchange].values())))
    # Knocking after a move changes the play more than any other house rule, so it gets tables of its own.
    changes: dict[str, Value] = {"knock_after_move": rng.random() < 0.08}
    for name in rng.sample(sorted(set(OPTIONS) - {"exchange"}), rng.choices((0, 4, 15), (72, 16, 12))[0]):
        values = OPTIONS[name].values
        changes[name] = rng.choice(list(USUAL.get(name) or ((True, False) if isinstance(values, type) else values)))
    return rules.replace(**changes)


def table_against(rules: Rules, opponents: list[Seat]) -> Array:
    """Make one table, at which the learner has seat 0."""
    kinds, policies, knock_at = zip((ITSELF, EXTERNAL, 0), *opponents, strict=True)
    table = new_games(rules, len(kinds))
    table["policy"][0, : len(kinds)], table["knock_at"][0, : len(kinds)] = policies, knock_at
    table["learners"] = sum(1 << seat for seat, kind in enumerate(kinds) if kind == ITSELF)
    return table


def practice_tables(rng: random.Random, exchange: str, count: int) -> Array:
    """Make the tables to train at. Most have opponents all of one kind."""
    tables = []
    for players in rng.choices(list(PLAYERS[exchange]), list(PLAYERS[exchange].values()), k=count):
        opponents = [_opponent(rng, exchange) for _ in range(players - 1)]
        seats = opponents if rng.random() < MIXED_TABLES else opponents[:1] * (players - 1)
        tables.append(table_against(random_rules(rng, exchange), seats))
    return np.frombuffer(bytearray(b"".join(table.tobytes() for table in tables)), tables[0].dtype)


def _opponent(rng: random.Random, exchange: str) -> Seat:
    (kind,) = rng.choices((SIMPLE, ITSELF, RIVAL), KINDS[exchange])
    (bot,) = rng.choices(list(SIMPLE_BOTS), list(SIMPLE_BOTS.values()))
    return (kind, *bot) if kind == SIMPLE else (kind, EXTERNAL, 0)
