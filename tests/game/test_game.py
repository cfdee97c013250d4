import copy
import pickle
import random
import subprocess
import sys

import pytest

from harness.games import NAMES, game_with, play_randomly
from thirtyone import Card, Game, IllegalMove, Move, Rules

DRAW, WIDOW = Rules.preset("draw"), Rules.preset("widow")
HANDS = ["KH QH 2C", "9D 3C 6H"]


def pickled(value):
    return pickle.loads(pickle.dumps(value))


copiers = pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])


@pytest.mark.parametrize(
    ("rules", "moves", "sentence"),
    [
        (DRAW, ["knock", "knock"], "Ann has already knocked: draw, take the 8♥ or pass"),
        (DRAW, ["pass"], "You may pass only after someone has knocked: draw, take the 8♥ or knock"),
        (DRAW, ["discard 2C"], "Pick up a card before you discard: draw, take the 8♥ or knock"),
        (DRAW, ["swap all"], "This game has no widow to swap with: draw, take the 8♥ or knock"),
        (DRAW, ["take", "knock"], "You hold four cards: discard the 2♣, 8♥, Q♥ or K♥"),
        (DRAW, ["take", "discard TS"], "You don't hold the 10♠: discard the 2♣, 8♥, Q♥ or K♥"),
        (
            DRAW.replace(throw_back=False),
            ["take", "discard 8H"],
            "The 8♥ you just took may not go straight back: discard the 2♣, Q♥ or K♥",
        ),
        (
            DRAW.replace(first_lap_knock=False),
            ["knock"],
            "Nobody may knock until everyone has had a turn: draw or take the 8♥",
        ),
        (
            DRAW.replace(knock_minimum=21),
            ["knock"],
            "A knock needs 21 or more and you have 20: draw or take the 8♥",
        ),
        (DRAW.replace(lives=1), ["knock", "pass", "draw"], "The game is over: Ann has won"),
        (WIDOW, ["swap 2C 8H"], "The widow is still face down: swap all three unseen or pass"),
        (WIDOW, ["swap 2C AS"], "The widow is still face down: swap all three unseen or pass"),
        (WIDOW, ["pass", "swap 3C AS"], "The A♠ is not in the widow: swap a card, swap all, pass or knock"),
        (
            WIDOW,
            ["pass", "draw"],
            "This game has a widow, not a stock and a discard pile: swap a card, swap all, pass or knock",
        ),
        (DRAW, ["knok"], "unknown move 'knok': did you mean knock?"),
        (DRAW, ["cut 2C 3C"], "a cut is not a player's move"),
        (DRAW, [None], "a step is text such as 'knock', not None"),
    ],
)
def test_a_refusal_says_why_and_what_to_do(rules, moves, sentence):
    game = game_with(rules, HANDS, "8H", moves=moves[:-1])
    before = game.record()
    with pytest.raises(IllegalMove) as error:
        game.play(moves[-1])
    assert isinstance(error.value, ValueError)
    assert str(error.value) == str(pickled(error.value)) == sentence
    assert game.record() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("draw", NAMES), "rules must be a Rules"),
        ((DRAW, NAMES[:1]), "2 to 9 players, not 1"),
        ((DRAW, [*NAMES, "Jo"]), "2 to 9 players, not 10"),
        ((DRAW, "Ann"), "list of names"),
        ((DRAW, ["Ann", " "]), "1 to 100 characters"),
        ((DRAW, ["Ann", "o" * 101]), "1 to 100 characters"),
        ((DRAW, ["Ann", 2]), "1 to 100 characters"),
        ((DRAW, NAMES, "7"), "a seed is a whole number"),
    ],
)
def test_a_game_that_cannot_be_set_up(arguments, message):
    with pytest.raises(ValueError, match=message):
        Game(*arguments)


def test_names_are_kept_as_given():
    names = ["李", "[b]Zoë", "o" * 100]
    assert Game(DRAW, names).record()["players"] == names


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_from_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match=f"no seat {seat}"):
        game_with(DRAW, HANDS).view(seat)


def test_only_the_seat_to_move_has_moves_and_a_watcher_has_no_hand():
    game = game_with(DRAW, HANDS)
    assert [bool(game.view(seat).legal_moves) for seat in (0, 1, None)] == [True, False, False]
    assert (game.view(1).score.value, game.view(None).hand, game.view(None).score) == (9, (), None)


def test_a_finished_game_has_a_winner_and_no_turn():
    game = game_with(DRAW.replace(lives=1), HANDS, moves=["knock"])
    assert game.winner is game.view(None).winner is None
    game.play("pass")
    assert (game.winner, game.view(None).winner, game.turn, game.view(0).legal_moves) == (0, 0, None, ())
    assert game.results[0].hands == (("2C", "QH", "KH"), ("3C", "6H", "9D"))


@copiers
def test_a_copied_card_or_move_is_the_same_object(duplicate):
    # The engine compares them by identity.
    for value in (Card("TH"), Move("knock"), Move("discard 2C"), Move("swap 2C KH")):
        assert duplicate(value) is value


@copiers
@pytest.mark.parametrize("rules", [DRAW, WIDOW], ids=["draw", "widow"])
def test_a_copied_game_is_equal_and_independent(duplicate, rules):
    game = play_randomly(Game(rules, NAMES[:4], seed=1), random.Random(1), 15)
    view = game.view(game.turn)
    assert (duplicate(view), hash(duplicate(view))) == (view, hash(view))
    twin = play_randomly(duplicate(game), random.Random(2))
    assert game.view(game.turn) == view != twin.view(game.turn)
    assert play_randomly(game, random.Random(2)).record() == twin.record()


def test_importing_loads_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import thirtyone; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert loaded.stdout.split() == ["thirtyone"]
