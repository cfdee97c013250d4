"""The fingerprint that weights carry follows what the features compute."""

import hashlib
from functools import cache
from itertools import islice

import pytest

from harness.games import NAMES, views_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.engine.history import History
from thirtyone.expert import features, inputs
from thirtyone.expert.opinion import net_inputs
from thirtyone.expert.position import pack_position

pytestmark = pytest.mark.slow
# A change to these positions changes the fingerprint too, and so shuts out every net that has been trained.
CHANGES = (
    {},
    {"lives": 7, "knock_minimum": 22, "first_lap_knock": False, "tied_knocker": "even", "empty_stock": "showdown"},
    {"deck": 32, "three_of_a_kind": 30, "lap_limit": 3, "tied_knocker": "safe", "empty_stock": "redeal"},
    {"knock_penalty": 1, "knock_minimum": 29, "throw_back": False, "tied_knocker": "alone", "opening": "none"},
)
LATER_CHANGES = ({"knock_after_move": True}, {"low_widow": "replace"})
REGIONAL_CHANGES = (
    {"passing": "final", "swap_all": "last", "blitz_last_turn": True, "deck": 36},
    {"passing": "never", "swap_all": "last", "showdown_charges": "all_but_highest", "round_limit": 4},
)
BOTS = ("greedy:28", "random", "greedy:21", "greedy:31")


@cache
def probe_views(changes):
    views = []
    for preset in ("draw", "widow", "schwimmen"):
        for seed in range(16):
            rules = Rules.preset(preset, **dict(changes[seed % len(changes)]))
            game = Game(rules, NAMES[: 2 + seed // 2], seed)
            bots = [get_bot(BOTS[(seed + seat) % 4], seed) for seat in range(9)]
            views += islice(views_of(game, bots), 0, 400, 3)
    # A position that is typed in has no events.
    return views + [view._replace(events=History()) for view in views[::20]]


def fingerprint(size=inputs.INPUTS, changes=CHANGES + LATER_CHANGES + REGIONAL_CHANGES):
    """Hash which of the first `size` inputs are on."""
    digest = hashlib.sha256(str(size).encode())
    for view in probe_views(tuple(tuple(change.items()) for change in changes)):
        # Which Views count as unwatched is no feature: nets are trained on both kinds.
        _, table_inputs, option_inputs = net_inputs(pack_position(view)._replace(forgetful=not view.events))
        on = [sorted(number for number in table_inputs + own if number < size) for own in option_inputs]
        digest.update(str(sorted(on)).encode())
    return digest.hexdigest()[:16]


def test_the_inputs_that_earlier_nets_were_trained_on_are_unchanged():
    for (known, size), changes in zip(inputs.EARLIER_INPUTS.items(), (CHANGES, CHANGES + LATER_CHANGES), strict=True):
        assert fingerprint(size, changes) == known


def test_the_fingerprint_is_that_of_the_features():
    found = fingerprint()
    assert found == inputs.FINGERPRINT, f"the features have changed: set FINGERPRINT to {found} and train again"


def test_a_change_that_keeps_the_number_of_inputs_changes_the_fingerprint(monkeypatch):
    monkeypatch.setattr(features, "crowd", lambda players: min(players - 2, 4))
    assert fingerprint() != inputs.FINGERPRINT
