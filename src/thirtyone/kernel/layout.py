"""The NumPy record that holds a game, which compiled code changes in place."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine.rules import MAX_PLAYERS, Rules
from thirtyone.engine.settlement import Ending
from thirtyone.policies.packed_rules import FIELDS, PackedRules, pack_rules

PackedGame: TypeAlias = Any  # one record of GAME
Array: TypeAlias = NDArray[Any]

OVER = 3  # the phase after those of a PackedView
ENDINGS = tuple(Ending)
BY_KNOCK, BY_BLITZ, BY_THREE_ACES, BY_ALL_PASS, BY_EMPTY_STOCK, BY_LAP_LIMIT = range(len(ENDINGS))
FAILED_KNOCK, BLITZED, LOWEST_HAND = range(3)

RULES = np.dtype([(name, np.int64) for name in FIELDS])

GAME = np.dtype(
    [
        ("rules", RULES),
        ("seed", np.uint64),
        ("shuffle", np.uint64),  # the key of the shuffle that is being dealt
        *[
            (name, np.int64)
            for name in (
                *("seats", "phase", "turn", "dealer", "knocker", "turns", "passes", "rounds", "ending"),
                *("playing", "players"),  # a bit for each seat that is in, and how many they are
                *("standing", "swapped_all", "last_turns"),  # two sets of seats and a flag, as in a View
                *("face_up", "discarded", "must_keep"),  # card sets; `discarded` includes the top
                *("top", "size"),  # the stock is cards[top:size]
                "pile_size",
                *("learners", "unrewarded"),  # the seats without a bot, and those not yet given their last reward
            )
        ],
        *[(name, np.int64, MAX_PLAYERS) for name in ("hands", "known", "lives", "left")],
        *[(name, np.int64, MAX_PLAYERS) for name in ("policy", "knock_at", "decided")],  # of each seat's bot
        ("bot_seed", np.uint64, MAX_PLAYERS),
        ("charges", np.int64, MAX_PLAYERS),  # of the last finished round
        ("losses", np.int64, (MAX_PLAYERS, 3)),  # rounds lost, by cause
        ("cards", np.uint8, 56),
        ("pile", np.uint8, 56),
    ],
    align=True,
)


def new_games(rules: "Rules | PackedRules", seats: int, count: int = 1) -> Array:
    games = np.zeros(count, GAME)
    games["rules"], games["seats"] = tuple(pack_rules(rules) if isinstance(rules, Rules) else rules), seats
    return games
