"""`greedy` and `timing` are yardsticks, so each clause of their definitions is pinned."""

import pytest

from harness.games import game_with
from thirtyone import Rules
from thirtyone.bots import get_bot

OTHER = "4C 6D 7S"
WIDOW = {"exchange": "widow", "opening": "none"}


def move_of(bot, hands, face_up, stock="", moves=(), **changes):
    game = game_with(Rules(**changes), hands, face_up, stock, moves)
    return get_bot(bot)(game.view(game.turn))


@pytest.mark.parametrize(
    ("bot", "hand", "face_up", "changes", "move"),
    [
        ("greedy", "KH QH 5H", "AH", {}, "knock"),
        ("greedy", "KH QH 4H", "2S", {}, "draw"),
        ("greedy", "KH QH 4H", "5H", {}, "take"),
        ("greedy:24", "KH QH 4H", "5H", {}, "knock"),
        ("greedy", "KH QH 5H", "2S", {"first_lap_knock": False}, "draw"),
        ("greedy", "KH 2C 3D", "QS", {}, "draw"),
        ("greedy", "KH 5H 2C", "QH 3H 9S", WIDOW, "swap 2C QH"),
        ("greedy", "KH 5H 2C", "8S 9S TS", WIDOW, "swap all"),
        ("greedy", "KH 5H 2C", "3S 4D 5C", WIDOW, "pass"),
        ("greedy", "KH 2C 3D", "QH 5S 9D", WIDOW, "swap 2C QH"),
        ("greedy", "KH 3H 2C", "", {"exchange": "widow"}, "swap all"),
        ("greedy", "KH 4H 2C", "", {"exchange": "widow"}, "pass"),
        ("timing", "AH KH 2C", "3S", {}, "knock"),
        ("timing", "KH QH 2C", "3S", {}, "draw"),
        ("timing", "KH 5H 2C", "4H", {}, "draw"),
        ("timing", "KH 4H 2C", "5H", {}, "take"),
        ("timing", "KH 9H 9C", "AC", {}, "take"),
        ("timing", "KH QH 2C", "KS", {}, "draw"),
        ("timing", "KH QH 8H", "9H", {"first_lap_knock": False}, "take"),
        ("timing", "KH QH 7H", "8H", {"first_lap_knock": False}, "draw"),
        ("timing", "AH KH 2C", "3S 4D 5C", WIDOW, "pass"),
    ],
)
def test_a_first_turn(bot, hand, face_up, changes, move):
    assert move_of(bot, [hand, OTHER], face_up, **changes) == move


@pytest.mark.parametrize(("drawn", "move"), [("QH", "discard 2C"), ("2H", "discard 2C"), ("5C", "discard 2C")])
def test_greedy_gives_up_the_lowest_of_equal_discards(drawn, move):
    assert move_of("greedy", ["KH 3D 2C", OTHER], "9S", drawn, ["draw"]) == move


def test_greedy_keeps_the_best_hand():
    assert move_of("greedy", ["AS 9H 8H", OTHER], "9S", "2H", ["draw"]) == "discard AS"


def test_timing_takes_any_gain_after_a_knock():
    assert move_of("timing", [OTHER, "KH 5H 2C"], "2H", moves=["knock"]) == "take"


@pytest.mark.parametrize(
    ("hand", "laps", "move"),
    [
        ("KH QH 2H", 1, "draw"),
        ("KH QH 3H", 1, "knock"),
        ("KH QH 4H", 2, "draw"),
        ("KH QH 5H", 2, "knock"),
        ("KH QH 9H", 5, "draw"),
        ("KH QH JH", 9, "knock"),
    ],
)
def test_timing_asks_two_more_for_each_lap_up_to_30(hand, laps, move):
    assert move_of("timing", [hand, OTHER], "2S", moves=["take", "discard 2S"] * 2 * laps) == move


def test_timing_counts_the_first_players_turn_of_this_lap():
    assert move_of("timing", [OTHER, "KH QH 2H"], "2S", moves=["take", "discard 2S"]) == "draw"


@pytest.mark.parametrize(("hand", "move"), [("KH 7H 2C", "knock"), ("KH 6H 2C", "draw")])
def test_timing_knocks_when_seen_cards_prove_an_opponent_lower(hand, move):
    # Ann is seen to take the 2♦ and the 3♦, so she has 16 at most.
    moves = ["take", "discard 4C", "draw", "discard 3D", "take", "discard 7S"]
    assert move_of("timing", [OTHER, hand], "2D", "3D", moves) == move
