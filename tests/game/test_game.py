import copy
import pickle
import random
import re
import subprocess
import sys

import pytest

from harness.games import NAMES, game_with, play_randomly
from thirtyone import Card, Game, IllegalMove, Move, Rules
from thirtyone.words.refusals import choices

DRAW, WIDOW = Rules.preset("draw"), Rules.preset("widow")
HANDS = ["KH QH 2C", "9D 3C 6H"]


def pickled(value):
    return pickle.loads(pickle.dumps(value))


copiers = pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])


@pytest.mark.parametrize(
    ("rules", "moves", "reason", "named"),
    [
        (DRAW, ["knock", "knock"], "already_knocked", "Ann 8♥"),
        (DRAW, ["pass"], "pass_needs_knock", "8♥"),
        (DRAW, ["discard 2C"], "must_pick_up", "8♥"),
        (DRAW, ["swap all"], "no_widow", "8♥"),
        (DRAW, ["take", "knock"], "must_discard", "2♣ 8♥ Q♥ K♥"),
        (DRAW, ["take", "discard TS"], "not_in_hand", "10♠ 2♣ 8♥ Q♥ K♥"),
        (DRAW.replace(throw_back=False), ["take", "discard 8H"], "just_taken", "8♥ 2♣ Q♥ K♥"),
        (DRAW.replace(first_lap_knock=False), ["knock"], "first_lap", "8♥"),
        (DRAW.replace(knock_minimum=21), ["knock"], "too_low", "21 20 8♥"),
        (DRAW.replace(lives=1), ["knock", "pass", "draw"], "game_over", "Ann"),
        (WIDOW, ["swap 2C 8H"], "opening", ""),
        (WIDOW, ["swap 2C AS"], "opening", ""),
        (WIDOW, ["pass", "swap 3C AS"], "not_in_widow", "A♠"),
        (WIDOW, ["pass", "draw"], "no_pile", ""),
        (DRAW, ["knok"], "unreadable", "'knok' knock"),
        (DRAW, ["cut 2C 3C"], "unreadable", "cut"),
        (DRAW, [None], "unreadable", "None"),
    ],
)
def test_a_refusal_says_why_and_what_to_do(rules, moves, reason, named):
    game = game_with(rules, HANDS, "8H", moves=moves[:-1])
    before = game.record()
    with pytest.raises(IllegalMove) as error:
        game.play(moves[-1])
    assert isinstance(error.value, ValueError)
    message, view = str(error.value), game.view(game.turn)
    assert (error.value.reason, str(pickled(error.value))) == (reason, message)
    assert all(word in message for word in named.split())
    assert re.findall(r"\w+[♣♦♥♠]", message) == re.findall(r"\w+[♣♦♥♠]", named)
    if reason not in ("game_over", "unreadable"):
        assert str(choices(view)) in message
    assert game.record() == before


@pytest.mark.parametrize(
    ("rules", "moves", "actions"),
    [(DRAW, [], 3), (DRAW, ["knock"], 3), (DRAW.replace(first_lap_knock=False), [], 2), (WIDOW, ["pass"], 4)],
)
def test_the_choices_name_each_legal_action_once(rules, moves, actions):
    game = game_with(rules, HANDS, "8H", moves=moves)
    [listed] = choices(game.view(game.turn)).parts
    assert len(set(listed)) == len(listed) == actions


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("draw", NAMES), "Rules.preset"),
        ((DRAW, NAMES[:1]), r"2\D+9\D+1$"),
        ((DRAW, [*NAMES, "Jo"]), r"2\D+9\D+10"),
        ((DRAW, "Ann"), "'Ann'"),
        ((DRAW, ["Ann", " "]), "100"),
        ((DRAW, ["Ann", "o" * 101]), "100"),
        ((DRAW, ["Ann", 2]), "100"),
        ((DRAW, NAMES, "7"), "seed"),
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
