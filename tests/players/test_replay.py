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
