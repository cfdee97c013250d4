"""A game as one NumPy record, which compiled code changes in place."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine.rules import MAX_PLAYERS, OPTIONS, Rules
from thirtyone.engine.settlement import Ending
from thirtyone.policies.expert.notes import COLUMNS
from thirtyone.policies.primitives import scoring_of

PackedGame: TypeAlias = Any  # one record of GAME
Array: TypeAlias = NDArray[Any]

OVER = 3  # the phase after those of a PackedView
ENDINGS = tuple(Ending)
BY_KNOCK, BY_BLITZ, BY_THREE_ACES, BY_ALL_PASS, BY_EMPTY_STOCK, BY_LAP_LIMIT = range(len(ENDINGS))
FAILED_KNOCK, BLITZED, LOWEST_HAND = range(3)

# The choices of three options, in the order in which they are declared.
PAYS, EVEN, SAFE, ALONE = range(4)
RESHUFFLE, SHOWDOWN, REDEAL = range(3)
FIRST_OPENS, DEALER_OPENS, NOBODY_OPENS = range(3)

RULES = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("seats", "widow", "lowest_card", "lives", "on_the_bus"),
            *("scoring", "best_suit", "triplets", "blitz_charges_all"),
            *("knock_penalty", "first_lap_knock", "knock_minimum", "high_card", "tied_knocker", "throw_back"),
            *("empty_stock", "opening", "new_widow", "lap_limit"),
        )
    ]
)

GAME = np.dtype(
    [
        ("rules", RULES),
        ("seed", np.uint64),
        ("shuffle", np.uint64),  # the key of the shuffle that is being dealt
        *[
            (name, np.int64)
            for name in (
                *("phase", "turn", "dealer", "knocker", "turns", "passes", "rounds", "ending"),
                *("playing", "players"),  # a bit for each seat that is in, and how many they are
                *("face_up", "discarded", "must_keep"),  # card sets; `discarded` includes the top
                *("top", "size"),  # the stock is cards[top:size]
                "pile_size",
                *("learners", "rewarded"),  # sets of seats: those without a bot, and those not yet told they are out
            )
        ],
        *[(name, np.int64, MAX_PLAYERS) for name in ("hands", "known", "lives", "left")],
        *[(name, np.int64, MAX_PLAYERS) for name in ("policy", "knock_at", "decided")],  # of each seat's bot
        ("bot_seed", np.uint64, MAX_PLAYERS),
        ("notes", np.int64, (MAX_PLAYERS, COLUMNS)),  # kept only while an expert plays
        ("charges", np.int64, MAX_PLAYERS),  # of the last finished round
        ("losses", np.int64, (MAX_PLAYERS, 3)),  # rounds lost, by cause
        ("cards", np.uint8, 56),
        ("pile", np.uint8, 56),
    ],
    align=True,
)


def new_games(rules: Rules, seats: int, count: int = 1) -> Array:
    """Games that are ready for `start`."""
    games = np.zeros(count, GAME)
    games["rules"] = (
        seats,
        rules.exchange == "widow",
        52 - rules.deck,
        rules.lives,
        rules.on_the_bus,
        scoring_of(rules),
        rules.best_suit,
        bool(rules.three_of_a_kind),
        rules.blitz_charges == "all",
        rules.knock_penalty,
        rules.first_lap_knock,
        rules.knock_minimum,
        rules.ties == "high_card",
        OPTIONS["tied_knocker"].place_of(rules.tied_knocker),
        rules.throw_back,
        OPTIONS["empty_stock"].place_of(rules.empty_stock),
        OPTIONS["opening"].place_of(rules.opening),
        rules.all_pass == "new_widow",
        rules.lap_limit,
    )
    return games
