import pytest

from harness.games import NAMES, game_with
from thirtyone import Rules
from thirtyone.game.game import finish
from thirtyone.players.replay import replaying_round
from thirtyone.words.phrases import Voice
from thirtyone.words.showdown import explain_result, headline


@pytest.mark.parametrize(
    ("hand", "moves", "ending"),
    [
        ("AH KH QH", [], "blitz"),
        ("AH KH 2C", ["take", "discard 2C"], "blitz"),
        ("AH AS AD", [], "three_aces"),
        ("AH KH 2C", ["knock", "pass", "pass"], "knock"),
    ],
)
def test_a_replay_names_whoever_ended_the_round_with_their_hand(hand, moves, ending):
    game = game_with(Rules(three_aces=True), [hand, "4C 6D 7S", "5C 8D 9S"], "JH", moves=moves)
    result, voice = game.results[0], Voice(game.rules, NAMES)
    assert result.ending == ending
    announced = [] if ending == "knock" else [headline(result, voice)]
    assert finish(replaying_round(game.record(), 1)).result.lines == [*announced, *explain_result(result, voice)]


def test_a_shown_31_does_not_take_the_place_of_the_widow():
    rules = Rules.preset("eenendertigen", opening="none")
    game = game_with(rules, ["AH KH 7C", "KS 9S 8D"], "QH 7S 9D", moves=["swap 7C QH", "pass"])
    assert finish(replaying_round(game.record(), 1)).moments[1].face_up == ("7C", "7S", "9D")
