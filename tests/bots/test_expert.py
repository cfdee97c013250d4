import random

import numpy as np
import pytest

from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots import expert as expert_module
from thirtyone.bots import get_bot
from thirtyone.bots.builtin import table_bot
from thirtyone.bots.net import FOLDER, read_layers, save_layers
from thirtyone.engine.rules import PRESETS
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.match import Match
from thirtyone.lab.playing import in_kernel
from thirtyone.policies.expert import diary
from thirtyone.policies.expert.packing import write_diary
from thirtyone.policies.primitives import scoring_of


def played(rules, bots, seed):
    game, bots = Game(rules, NAMES[: len(bots)], seed), [get_bot(name, seed) for name in bots]
    while game.turn is not None:
        game.play(bots[game.turn](game.view(game.turn)))
    return game


def test_the_weights_are_small_and_hold_only_numbers():
    files = sorted(FOLDER.iterdir())
    assert [file.name for file in files] == ["pile.npz", "widow.npz"]
    assert sum(file.stat().st_size for file in files) <= 3_000_000
    for file in files:
        with np.load(file, allow_pickle=False) as stored:
            assert {stored[name].dtype for name in stored} == {np.dtype(np.int16)}


def test_weights_for_other_inputs_are_refused(tmp_path):
    save_layers(tmp_path / "net.npz", (np.ones((3, 2)),) * 3)
    with pytest.raises(ValueError, match="other inputs"):
        read_layers(tmp_path / "net.npz")


@pytest.mark.parametrize("preset", PRESETS)
def test_experts_among_themselves_never_reach_the_lap_limit(preset):
    for seed in range(6):
        game = played(PRESETS[preset], ["expert"] * (2 + seed % 2), seed)
        assert "lap_limit" not in {result.ending for result in game.results}


def test_the_diary_shows_who_plays_greedily_and_where_they_knock():
    rules = Rules.preset("widow", lives=12)
    entries = write_diary(played(rules, ["greedy:23", "random", "greedy:32"], 4).view(None))
    habits = [[0] * diary.HABIT_COLUMNS for _ in range(3)]
    diary.read_habits(entries, len(entries), scoring_of(rules), habits)
    early, careless, never = habits
    assert early[diary.SEEN] > 10 and early[diary.ODD] == never[diary.ODD] == 0
    low, high = diary.knock_range(early)
    assert low <= 23 <= high <= low + 2
    assert diary.knock_range(never)[1] == diary.NEVER
    assert diary.oddness(careless) > 0.5 > 0.05 > diary.oddness(early)


def test_a_table_does_not_wait_for_the_search(monkeypatch):
    game = Game(Rules.preset("widow", opening="none"), NAMES[:2], 1)
    view, searched = game.view(game.turn), []
    monkeypatch.setattr(expert_module, "_searched", lambda view, found: searched.append(view) or found)
    assert table_bot("expert", None, search=False)(view) in view.legal_moves
    assert not searched
    table_bot("expert", 7, search=True)(view)
    assert len(searched) == 1, "a seeded game must be the same on every run"
    table_bot("expert", None, search=True)(view)
    assert len(searched) == 2


def test_a_little_training_makes_a_net_that_beats_an_untrained_one(tmp_path, monkeypatch):
    from thirtyone.lab import training

    monkeypatch.setattr(training, "TABLES", 1500)
    monkeypatch.setattr(training, "BATCH", 500)
    wins = []
    for decisions in (0, 400_000):
        training.train("pile", decisions, tmp_path)
        monkeypatch.setattr("thirtyone.bots.net.layers_for", lambda _: read_layers(tmp_path / "pile.npz"))
        match = Match(Rules(), 2, (Entrant("expert"), Entrant("greedy")), random.Random(1).getrandbits(32), 200)
        wins.append(in_kernel(match, 0, match.deals).rows[0][0] / 400)
    assert wins[0] < 0.2 and wins[1] > 0.4
