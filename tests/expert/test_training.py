from thirtyone import Rules
from thirtyone.expert import training
from thirtyone.lab.entrants import Entrant, read_entrant
from thirtyone.lab.match import Match
from thirtyone.lab.playing import in_kernel


def test_a_little_training_makes_a_net_that_beats_an_untrained_one(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "TABLES", 1500)
    monkeypatch.setattr(training, "BATCH", 500)
    wins = []
    for decisions in (0, 400_000):
        training.train("pile", decisions, tmp_path)
        match = Match(Rules(), 2, (read_entrant(f"expert:{tmp_path}"), Entrant("greedy")), 577090037, 200)
        wins.append(in_kernel(match, 0, match.deals).rows[0][0] / 400)
    assert wins[0] < 0.2 and wins[1] > 0.4
