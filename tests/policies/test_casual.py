from collections import Counter

import pytest

from harness.games import game_with
from thirtyone import Rules
from thirtyone.bots import get_bot
from thirtyone.policies.casual import random
from thirtyone.policies.packing import pack_view, unpack_move

HANDS = ["AH KH 2C", "4C 6D 7S"]


def moves_made(name, game, tries):
    bot, view = get_bot(name, seed=1), game.view(game.turn)
    return {bot(view) for _ in range(tries)}


@pytest.mark.parametrize(
    ("changes", "moves"),
    [
        ({}, []),
        ({}, ["draw"]),
        ({}, ["knock"]),
        ({"throw_back": False}, ["take"]),
        ({"first_lap_knock": False}, []),
        ({"exchange": "widow"}, []),
        ({"exchange": "widow"}, ["pass"]),
        ({"exchange": "widow"}, ["pass", "knock"]),
    ],
)
def test_random_makes_every_legal_move_and_no_other(changes, moves):
    game = game_with(Rules(**changes), HANDS, moves=moves)
    assert moves_made("random", game, 300) == set(game.view(game.turn).legal_moves)


@pytest.mark.parametrize(
    ("changes", "moves", "choices"),
    [
        ({}, ["draw"], 8),
        ({"throw_back": False, "knock_minimum": 21}, ["take"], 4),
        ({"exchange": "widow"}, [], 2),
        ({"exchange": "widow", "opening": "none"}, [], 22),
        ({"exchange": "widow", "opening": "none", "knock_minimum": 21}, [], 15),
        ({"exchange": "widow", "opening": "none", "first_lap_knock": False}, [], 11),
    ],
)
def test_random_is_uniform_where_a_move_may_end_with_a_knock(changes, moves, choices):
    game = game_with(Rules(knock_after_move=True, **changes), HANDS, moves=moves)
    view = game.view(game.turn)
    made = Counter(unpack_move(random(pack_view(view), luck)) for luck in range(3 * choices))
    assert made == dict.fromkeys(view.legal_moves, 3)


@pytest.mark.parametrize("name", ["beginner", "steady", "greedy", "timing"])
def test_a_bot_raises_its_hand_and_knocks_in_one_turn(name):
    pile, widow = Rules(knock_after_move=True), Rules(knock_after_move=True, exchange="widow", opening="none")
    assert moves_made(name, game_with(pile, HANDS, "9H", moves=["take"]), 50) == {"discard 2C knock"}
    assert moves_made(name, game_with(widow, HANDS, "9H 3S 4D"), 50) == {"swap 2C 9H knock"}


@pytest.mark.parametrize("name", ["beginner", "steady"])
@pytest.mark.parametrize("hand", ["AH KH 2C", "AH KH 5H", "AH KH 9H"])
def test_a_31_is_never_passed_up(name, hand):
    hands, spare = [hand, HANDS[1]], hand[-2:]
    assert moves_made(name, game_with(Rules(), hands, "QH"), 200) == {"take"}
    assert moves_made(name, game_with(Rules(), hands, "3S", "QH", ["draw"]), 200) == {f"discard {spare}"}
    widow = Rules(exchange="widow", opening="none")
    assert moves_made(name, game_with(widow, hands, "QH 3S 4D"), 200) == {f"swap {spare} QH"}
    assert moves_made(name, game_with(widow, hands, "AS KS QS"), 200) == {"swap all"}


def test_beginner_overlooks_a_small_gain_only_sometimes():
    assert moves_made("beginner", game_with(Rules(), ["KH 5H 2C", HANDS[1]], "3H"), 200) == {"draw", "take"}
