"""A match has one result, wherever it is played and however it is split."""

import random
from functools import reduce

import pytest

from harness.games import random_rules
from harness.weights import contrary_weights
from thirtyone import Rules
from thirtyone.bots.builtin import BOTS
from thirtyone.expert.move_log import MAX_LOG
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.match import Match, Tally
from thirtyone.lab.playing import in_kernel, through_engine
from thirtyone.lab.workers import play_match

SIMPLE_BOTS = [*(bot.id for bot in BOTS.values() if not bot.uses_net), "greedy:20"]


@pytest.mark.parametrize("players", range(2, 10))
def test_the_kernel_and_the_engine_give_the_same_tally(players):
    rng = random.Random(players)
    for _ in range(24 // players):
        entrants = tuple(map(read_entrant, rng.choices(SIMPLE_BOTS, k=rng.randint(1, players))))
        match = Match(random_rules(rng), players, entrants, rng.randrange(-(2**63), 2**63), 10**6)
        first, count = rng.randrange(1000), 1 + 6 // players
        assert in_kernel(match, first, count) == through_engine(match, first, count)


@pytest.mark.slow
@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_the_expert_plays_alike_in_both(exchange):
    """Through the engine it has only its View, so this also shows that in the kernel it uses no hidden card."""
    rng = random.Random(exchange)
    for players in (2, 2, 3, 3, 4, 6, 9):
        rules = random_rules(rng).replace(exchange=exchange, lives=1 + 4 // players)
        match = Match(
            rules, players, (read_entrant("expert"), read_entrant(rng.choice(SIMPLE_BOTS))), rng.getrandbits(32), 1
        )
        assert in_kernel(match, 0, 1) == through_engine(match, 0, 1), rules


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["widow", "schwimmen", "eenendertigen"])
def test_the_expert_and_its_net_play_a_duel_alike_in_both(preset):
    match = Match(Rules.preset(preset), 2, (read_entrant("expert"), read_entrant("expert-net")), 5, 2)
    assert in_kernel(match, 0, 2) == through_engine(match, 0, 2)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_two_experts_each_play_with_their_own_weights(tmp_path, preset):
    contrary = read_entrant(f"expert:{contrary_weights(tmp_path / 'Run: 2')}")
    assert contrary.name.endswith("Run: 2") and contrary.short_name == "expert"
    match = Match(Rules.preset(preset, lives=2), 3, (contrary, read_entrant("expert"), contrary), 1, 3)
    tally = in_kernel(match, 0, 3)
    assert tally == through_engine(match, 0, 3)
    assert tally.rows[1][0] > 6


@pytest.mark.slow
def test_the_expert_plays_alike_after_its_move_log_is_full():
    match = Match(Rules.preset("schwimmen", lives=20), 2, (read_entrant("expert"), read_entrant("random")), 3, 1)
    match = match._replace(rules=match.rules.replace(knock_minimum=30))
    tally = in_kernel(match, 0, 1)
    assert tally.decisions + 2 * tally.rounds > 2 * 2 * MAX_LOG
    assert tally == through_engine(match, 0, 1)


def test_rare_ties_are_settled_alike():
    """Hands that are knocked on at once, from the short deck, tie far more often than in real play."""
    rng = random.Random(1)
    for _ in range(60):
        rules = random_rules(rng).replace(deck=32, first_lap_knock=True, knock_minimum=0, lives=1)
        match = Match(rules, 4, (read_entrant("greedy:0"), read_entrant("greedy:0")), rng.getrandbits(32), 3)
        assert in_kernel(match, 0, 3) == through_engine(match, 0, 3)


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_any_number_of_threads(workers):
    match = Match(Rules(), 3, (read_entrant("beginner"), read_entrant("random")), 5, 1001)
    assert reduce(Tally.plus, play_match(match, workers)) == in_kernel(match, 0, 1001)


def test_each_entrant_plays_each_deal_from_every_seat():
    match = Match(Rules(), 4, (read_entrant("steady"), read_entrant("timing"), read_entrant("greedy")), 5, 1)
    tables = [[entrant for entrant, _ in match.seating(0, rotation)] for rotation in range(4)]
    assert [sorted(seat) for seat in zip(*tables, strict=True)] == [[0, 1, 2, 2]] * 4


def test_a_class_has_an_instance_for_each_game_and_seat(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n"
        "    seat, seen = None, 0\n"
        "    def __call__(self, view):\n"
        "        assert self.seat in (None, view.seat) and len(view.events) > self.seen\n"
        "        self.seat, self.seen = view.seat, len(view.events)\n"
        "        return view.legal_moves[-1]\n"
    )
    assert through_engine(Match(Rules(), 3, (read_entrant(f"{tmp_path}/bot.py:Bot"),), 1, 2), 0, 2).deals == 2
