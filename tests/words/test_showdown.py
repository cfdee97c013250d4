import random

import pytest

from harness.games import NAMES, game_with, play_randomly, random_rules
from thirtyone import Game, Rules
from thirtyone.words.events import describe_event
from thirtyone.words.phrases import Voice
from thirtyone.words.showdown import announce_winner, explain_result, headline

KNOCK = ["knock", "pass", "pass"]
LOW, HIGH, BLITZ = "KH 9H 2C", "KS QS 5S", "AS KS QS"
SAME, OUTRANKING = "KD 9D 3C", "AD 8D 3C"  # both 19, as LOW is
TIED = "Ann and Bo tied for lowest with 19."


def in_english(result, voice):
    return [str(headline(result, voice)), *map(str, explain_result(result, voice))]


def told(hands, moves=(), you=None, **changes):
    game = game_with(Rules(**changes), hands, moves=moves)
    voice = Voice(game.rules, game.players, you)
    return in_english(game.results[0], voice)


@pytest.mark.parametrize(
    ("hands", "changes", "sentences"),
    [
        ([LOW, HIGH], {}, ["Ann knocked with 19 and was lowest: two tokens."]),
        ([LOW, HIGH], {"knock_penalty": 1}, ["Ann knocked with 19 and was lowest: one token."]),
        ([LOW, HIGH], {"you": 0}, ["You knocked with 19 and were lowest: two tokens."]),
        ([HIGH, LOW], {}, ["Bo was lowest with 19: one token."]),
        ([HIGH, LOW], {"lives": 1}, ["Bo was lowest with 19: one token.", "Bo is out."]),
        (
            [HIGH, LOW],
            {"lives": 1, "on_the_bus": True},
            ["Bo was lowest with 19: one token.", "Bo is on the bus: one more loss means out."],
        ),
        ([OUTRANKING, LOW], {}, [TIED, "Ann is safe: the A♦ outranks the K♥.", "Bo pays one token."]),
        ([LOW, SAME, HIGH], {}, [TIED, "Ann pays two tokens for the failed knock.", "Bo pays one token."]),
        ([LOW, SAME], {"tied_knocker": "even"}, [TIED, "Ann and Bo pay one token each."]),
        ([LOW, SAME], {"tied_knocker": "safe"}, [TIED, "A knocker who ties is safe.", "Bo pays one token."]),
        (
            [LOW, SAME],
            {"tied_knocker": "alone"},
            [TIED, "A knocker who ties pays alone.", "Ann pays two tokens for the failed knock."],
        ),
        (
            [HIGH, LOW, OUTRANKING],
            {"ties": "all_lose", "you": 2},
            ["You and Bo tied for lowest with 19.", "You and Bo pay one token each."],
        ),
        (
            ["9C 9D 9H", "7C 7D 7H"],
            {"ties": "all_lose", "three_of_a_kind": 30.5},
            [
                "Ann and Bo tied for lowest with 30½.",
                "Ann is safe with the higher three of a kind.",
                "Bo pays one token.",
            ],
        ),
        ([LOW, SAME], {"lives": 1}, [TIED, "That would put everyone out, so the round is void and nobody pays."]),
    ],
)
def test_a_knock(hands, changes, sentences):
    knocker = "You" if changes.get("you") == 0 else "Ann"
    assert told(hands, KNOCK[: len(hands)], **changes) == [f"{knocker} knocked", *sentences]


@pytest.mark.parametrize(
    ("hands", "changes", "sentences"),
    [
        ([BLITZ, LOW, SAME], {}, ["Ann has 31!", "Everyone else pays one token."]),
        ([BLITZ, LOW], {"you": 0}, ["You have 31!", "Bo pays one token."]),
        ([BLITZ, LOW, "KD QD 2D"], {"blitz_charges": "lowest"}, ["Ann has 31!", "Bo was lowest with 19: one token."]),
        ([BLITZ, "AH KH QH"], {}, ["Ann and Bo have 31!", "Everyone has 31, so nobody pays."]),
        (["AC AD AH", LOW, SAME], {"three_aces": True}, ["Ann has three aces!", "Everyone else pays one token."]),
    ],
)
def test_a_hand_that_ends_the_round(hands, changes, sentences):
    assert told(hands, **changes) == sentences


def test_rounds_that_nobody_ends():
    passed = told([HIGH, LOW], ["pass", "pass"], exchange="widow", opening="none")
    assert passed == ["Everyone passed", "Bo was lowest with 19: one life."]
    timed_out = told([HIGH, LOW], ["take", "discard 2D"] * 2, lap_limit=1)
    assert timed_out == ["Nobody knocked in time", "Bo was lowest with 19: one token."]


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [("showdown", "Bo was lowest with 19: one token."), ("redeal", "The round is void and nobody pays.")],
)
def test_an_empty_stock(rule, sentence):
    game = game_with(Rules(empty_stock=rule), [HIGH, LOW])
    while not game.results:
        game.play("draw")
        game.play(f"discard {game.view(game.turn).picked}")
    voice, result = Voice(game.rules, game.players), game.results[0]
    assert in_english(result, voice) == ["The stock ran out", sentence]


def test_the_winner():
    assert str(announce_winner(1, Voice(Rules(), NAMES))) == "Bo wins the game!"
    assert str(announce_winner(1, Voice(Rules(), NAMES, 1))) == "You win the game!"


def test_everything_in_random_games_can_be_told():
    rng = random.Random(1)
    for seed in range(200):
        game = play_randomly(Game(random_rules(rng), NAMES[: rng.randint(2, 9)], seed), rng)
        voice = Voice(game.rules, game.players)
        for event in game.view(None).events:
            sentence = str(describe_event(event, voice))
            assert sentence[0].isupper() and sentence[-1] in ".!"
            assert all(card.face in sentence for card in event.laid + event.taken)
        for result in game.results:
            words = " ".join(map(str, explain_result(result, voice)))
            assert str(headline(result, voice)) and words.endswith(".")
            assert ("nobody pays" in words) == (not any(result.charges))
            payers = [name for name, charge in zip(NAMES, result.charges, strict=False) if charge]
            assert "Everyone else" in words or all(name in words for name in payers)


def test_a_suited_hand_that_ties_for_highest_is_not_called_three_of_a_kind():
    hands = ["9C 9D 9H", "7C 7D 7H", "KS QS JS"]
    lines = told(hands, KNOCK, ties="all_lose", three_of_a_kind=30, showdown_charges="all_but_highest")
    assert lines[2:] == ["Ann is safe with the higher three of a kind.", "Bo pays one token."]
