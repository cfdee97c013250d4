"""What can be counted is never left to the net, so even a net that prefers the worst moves makes no plain blunder."""

import random
from collections import Counter

import pytest

from harness.blunders import BLUNDERS, keeps_less, passes_into_loss, stalls_again, swaps_to_and_fro
from harness.games import NAMES, game_with, random_rules
from harness.weights import contrary_weights
from thirtyone import Game, Rules
from thirtyone.engine.steps import Move
from thirtyone.expert import opinions
from thirtyone.expert.net import read_weights

WIDOW = Rules.preset("widow", opening="none")


def ruled_out(game):
    return {each.move for each in opinions(game.view(game.turn), search=False) if each.ruled_out}


def test_a_last_move_keeps_the_most():
    game = game_with(Rules(), ["9C 8C 7C", "AS JS 5H"], "3D", "2S", ["knock", "draw"])
    assert ruled_out(game) == {"discard 2S", "discard JS", "discard AS"}
    assert keeps_less(game.view(1), Move("discard 2S"))


def test_no_pass_ends_a_round_that_is_proved_lost():
    game = game_with(WIDOW, ["2C 3D 4H", "7C 8C 2D"], "KS QS 9S", moves=["swap all", "swap 2D 2C", "pass"])
    assert {"pass", "knock"} <= ruled_out(game)
    assert passes_into_loss(game.view(1), Move("pass"))


def test_no_swap_is_undone_for_nothing():
    moves = ["swap 2D 3S", "pass", "swap 3S 2D", "pass"]
    game = game_with(WIDOW, ["KC QC 2D", "7H 8H 2H"], "3S 4D 5S", moves=moves)
    assert ruled_out(game) == {"swap 2D 3S"}
    assert swaps_to_and_fro(game.view(0), Move("swap 2D 3S"))


def test_a_round_is_reopened_only_four_times_for_no_gain():
    moves = ["pass", "swap 7H 3S", "pass", "swap 3S 5S", "pass", "swap 5S 3S", "pass", "swap 3S 4D", "pass"]
    game = game_with(WIDOW, ["7C 8C 2C", "KH QH 7H"], "3S 4D 5S", moves=moves)
    view = game.view(1)
    assert set(view.legal_moves) - ruled_out(game) == {"pass", "knock", "swap 4D 7H"}
    assert stalls_again(view, Move("swap 4D 5S")) and not stalls_again(view, Move("swap 4D 7H"))


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_no_net_makes_a_plain_blunder(tmp_path, exchange):
    weights, rng, open_to = read_weights(contrary_weights(tmp_path / "contrary")), random.Random(exchange), Counter()
    for seed in range(25):
        game = Game(random_rules(rng).replace(exchange=exchange, lives=1), NAMES[: 2 + seed % 3], seed)
        while game.turn is not None:
            view = game.view(game.turn)
            move = opinions(view, False, weights if rng.random() < 0.5 else None)[0].move
            for blunder in BLUNDERS:
                assert not blunder(view, move), (blunder.__name__, game.record())
                open_to[blunder] += any(blunder(view, other) for other in view.legal_moves)
            game.play(move)
    assert open_to[keeps_less] > 10
