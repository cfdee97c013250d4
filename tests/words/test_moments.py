import random

import pytest

from harness.games import NAMES, game_with, play_randomly, random_rules
from thirtyone import Game, Rules
from thirtyone.words.moments import highlight, verdict
from thirtyone.words.phrases import Voice

TWENTY, NINETEEN, TWELVE, SIXES = "KH QH 2C", "KS 9S 2D", "8D 4D 3C", "6C 6D 6H"


def voice(game, you):
    return Voice(game.rules, game.players, you)


@pytest.mark.parametrize(
    ("hands", "rules", "expected"),
    [
        ([TWENTY, NINETEEN], {}, ["Safe by one point", "Lowest by one point", "Bo pays"]),
        ([TWENTY, NINETEEN, TWELVE], {}, ["Safe by 8 points", "Safe by 7 points", "Lowest by 7 points", "Cy pays"]),
        ([TWELVE, TWENTY], {}, ["Your knock failed", "Safe by 8 points", "Ann's knock failed"]),
        ([TWELVE, TWENTY], {"lives": 2}, ["You are out", "Safe by 8 points", "Ann's knock failed"]),
        ([SIXES, "KH QH JH"], {"three_of_a_kind": 30.5}, ["Safe by half a point", "Lowest by half a point", "Bo pays"]),
        ([TWENTY, "KS QS 2D"], {"tied_knocker": "safe"}, ["Safe on a tie", "You tied for lowest", "Bo pays"]),
    ],
)
def test_the_verdict_is_each_readers_own(hands, rules, expected):
    game = game_with(Rules(**rules), hands, "5C", moves=["knock", *["pass"] * (len(hands) - 1)])
    readers = [*range(len(hands)), None]
    assert [str(verdict(game.results[0], voice(game, you))) for you in readers] == expected


def test_a_31_is_everyones_headline_and_the_holders_highlight():
    game = game_with(Rules(lives=1), ["AH KH QH", TWELVE], "5C")
    assert str(verdict(game.results[0], voice(game, None))) == "Ann has 31!"
    assert [str(highlight(game.results, 0, voice(game, you))) for you in (0, 1)] == [
        "You had 31 in round 1.",
        "Ann had 31 in round 1.",
    ]


def test_a_narrow_escape_beats_a_best_hand_and_a_poor_hand_is_no_highlight():
    game = game_with(Rules(lives=1), [TWENTY, NINETEEN], "5C", moves=["knock", "pass"])
    assert [str(highlight(game.results, 0, voice(game, you))) for you in (0, 1)] == [
        "You escaped by one point in round 1.",
        "Ann's best hand was 20, in round 1.",
    ]


@pytest.mark.parametrize(
    ("rules", "lives", "expected"),
    [
        (Rules(), [3, 3, 3], "Ann did not lose a single round."),
        (Rules(on_the_bus=True), [2, 0, 0, 0], "Ann won after 2 rounds on the bus."),
        (Rules(), [1, 1, 1, 1], "Ann held out for 3 rounds with one token left."),
        (Rules(), [2, 2, 1, 1], "Ann's best hand was 20, in round 1."),
    ],
)
def test_a_winners_feat(rules, lives, expected):
    [first] = game_with(rules, [TWENTY, TWELVE], "5C", moves=["knock", "pass"]).results
    results = [first._replace(number=at + 1, lives=(left, 1)) for at, left in enumerate(lives)]
    assert str(highlight(results, 0, Voice(rules, NAMES))) == expected


def test_every_round_has_a_verdict_and_every_game_a_highlight():
    rng = random.Random(1)
    for seed in range(60):
        game = play_randomly(Game(random_rules(rng), NAMES[: rng.randint(2, 5)], seed), rng)
        for you in (*range(len(game.players)), None):
            said = [*(verdict(each, voice(game, you)) for each in game.results)]
            said.append(highlight(game.results, game.winner, voice(game, you)))
            assert not [text for text in map(str, said) if not text or "{" in text or "-" in text or " 0 " in text]
