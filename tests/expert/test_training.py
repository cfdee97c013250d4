from threading import Event

import numpy as np
import pytest

from thirtyone import Rules
from thirtyone.expert import training
from thirtyone.expert.net import read_weights
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.match import Match
from thirtyone.lab.playing import in_kernel

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def small(monkeypatch):
    for name, value in {"TABLES": 1500, "BATCH": 100, "GENERATIONS": 3}.items():
        monkeypatch.setattr(training, name, value)


def test_a_little_training_makes_a_net_that_beats_an_untrained_one(tmp_path):
    wins = []
    for decisions in (0, 600_000):
        training.train("pile", decisions, tmp_path, Event())
        match = Match(Rules(), 2, (read_entrant(f"expert:{tmp_path}"), read_entrant("greedy")), 577090037, 200)
        wins.append(in_kernel(match, 0, match.deals).rows[0][0] / 400)
    # Counting and the bonus for points already make an untrained net a fair player.
    assert wins[1] > max(0.5, wins[0] + 0.1), wins


def test_a_training_that_is_stopped_and_resumed_gives_the_same_net(tmp_path, monkeypatch):
    whole, resumed, begun, next_generation = tmp_path / "whole", tmp_path / "resumed", [], training.next_generation
    training.train("widow", 30_000, whole, Event())

    def stopping_in_the_second(last, rivals, tables, decisions, rate, stop):
        begun.append(len(rivals))
        if begun == [1, 2]:
            stop.set()
        return next_generation(last, rivals, tables, decisions, rate, stop)

    monkeypatch.setattr(training, "next_generation", stopping_in_the_second)
    with pytest.raises(training.Stopped):
        training.train("widow", 30_000, resumed, Event())
    assert not (resumed / "widow.npz").exists()
    training.train("widow", 30_000, resumed, Event())
    assert begun == [1, 2, 2, 3]
    assert all(map(np.array_equal, *(read_weights(folder).net("widow") for folder in (whole, resumed))))


def test_a_finished_training_leaves_only_the_two_nets(tmp_path):
    training.train_all(tmp_path, 0.00001)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["pile.npz", "widow.npz"]
