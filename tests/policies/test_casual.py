import pytest

from harness.games import game_with
from thirtyone import Rules
from thirtyone.bots import get_bot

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
