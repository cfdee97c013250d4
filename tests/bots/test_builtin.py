import random

import pytest

from harness.games import NAMES, random_rules
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.bots.builtin import BOTS, is_slow


def play_out(game, bot):
    for _ in range(50_000):
        if game.turn is None:
            break
        view = game.view(game.turn)
        move = bot(view)
        assert move in view.legal_moves
        game.play(move)
    return game


@pytest.mark.parametrize("name", [*BOTS, "greedy:0", "greedy:32"])
def test_a_bot_plays_legally_to_the_end_under_any_rules(name):
    rng = random.Random(name)
    for seed in range(8 if name.startswith("expert") else 24):
        rules = random_rules(rng)
        rules = rules.replace(lives=min(rules.lives, 3), lap_limit=min(rules.lap_limit, 30))
        game = play_out(Game(rules, NAMES[: 2 + seed % 8], seed), get_bot(name, seed))
        assert game.winner is not None, rules


def test_only_the_expert_needs_a_worker():
    seats = [*BOTS, "greedy:27", "/home/ann/expert.py:play", None]
    assert list(filter(is_slow, seats)) == ["expert", "expert-net"]


def test_a_seed_repeats_a_bots_moves():
    first, again, other = (play_out(Game(Rules(), NAMES[:3], 1), get_bot("random", seed)).log for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(
    ("name", "cause"),
    [("stedy", "steady"), ("steady:3", "greedy:27"), ("greedy:33", "32"), ("greedy:x", "32")],
)
def test_a_bad_name(name, cause):
    with pytest.raises(ValueError, match=cause):
        get_bot(name)


def test_a_bot_refuses_a_view_with_no_move():
    with pytest.raises(ValueError, match="turn"):
        get_bot("steady")(Game(Rules(), NAMES[:2], 1).view(None))
