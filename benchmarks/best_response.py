"""How far a net can be milked: per cent of two-player games that a copy, tuned against it, wins against it.

Run: python -m benchmarks.best_response [PRESET ...]

The copy learns by the training's own TD(λ), from a rate of 0.002, against the net held still. Then the two play with
no search. The same recipe is used on the first release's nets, to show that it finds what there is to find.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from harness.servers import source_of
from thirtyone import Rules
from thirtyone.expert.compiled.match import new_experts, play_deals_with_experts
from thirtyone.expert.compiled.net import pad_to_lanes
from thirtyone.expert.net import net_for, read_weights
from thirtyone.expert.training import best_response
from thirtyone.kernel.layout import new_games
from thirtyone.kernel.match import LOSSES
from thirtyone.lab.match import CAUSES
from thirtyone.lab.report import win_rate
from thirtyone.policies.choose import EXTERNAL

DECISIONS = {"draw": 15_000_000, "widow": 8_000_000}
DEALS, SEED, FIRST_RELEASE = 20_000, 20261226, "7cdc5f8"


def match(rules, nets, deals=DEALS):
    lineup, rows = np.array([(EXTERNAL, 0, 0), (EXTERNAL, 0, 1)]), np.zeros((2, LOSSES + len(CAUSES)), np.int64)
    experts = new_experts([pad_to_lanes(net) for net in nets], searching=0)
    play_deals_with_experts(new_games(rules, 2), lineup, np.uint64(SEED), 0, deals, rows, experts, None)
    return win_rate(rows[0, 0], rows[0, 1], deals, 2)


def measure(preset, name, weights):
    rules = Rules.preset(preset)
    net = net_for(rules.exchange, weights)
    rate, low, high = match(rules, [best_response(net, rules, DECISIONS[preset], SEED), net])
    print(f"{preset:6} a best response to the {name} net wins {rate:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        released = read_weights(source_of(FIRST_RELEASE, Path(folder)) / "thirtyone" / "bots" / "weights")
        cases = [
            (preset, *net)
            for preset in sys.argv[1:] or DECISIONS
            for net in (("shipped", None), ("released", released))
        ]
        list(pool.map(measure, *zip(*cases, strict=True)))
