"""Advice is complete and plain, and one position gets one verdict."""

import copy
import random

import pytest

from harness.blunders import BLUNDERS
from harness.games import NAMES, game_with, random_rules
from harness.phrases import uses
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advise
from thirtyone.coach.position import typed_position
from thirtyone.coach.rivals import obvious_others
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import read_cards
from thirtyone.language import AllOf
from thirtyone.words import claims


def positions(exchange):
    rng = random.Random(exchange)
    for seed in range(16):
        game = Game(random_rules(rng).replace(exchange=exchange, lives=2), NAMES[: 2 + seed % 5], seed)
        bot = get_bot(rng.choice(["steady", "beginner", "greedy:28"]), seed)
        for _ in range(40):
            if game.turn is not None:
                yield game, game.view(game.turn)
                game.play(bot(game.view(game.turn)))


def said(advice):
    return " ".join(map(str, advice.reasons))


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_advice_lists_every_move_with_the_best_first(exchange):
    for _, view in positions(exchange):
        best, *others = choices = advise(view).choices
        assert sorted(choice.move for choice in choices) == sorted(view.legal_moves)
        assert best.sound and best.featured and best.cost == 0
        assert all(0 <= choice.paying <= 1 and choice.cost >= 0 for choice in choices)
        assert [choice.sound for choice in others] == sorted((choice.sound for choice in others), reverse=True)
        assert 2 <= sum(choice.featured for choice in choices + advise(view).other_takes) <= 4
        move = next(move for move in view.legal_moves if move == best.move)
        assert not any(blunder(view, move) for blunder in BLUNDERS)


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_a_surprising_move_is_clearly_better_and_is_compared_with_the_plain_one(exchange):
    surprises = 0
    for _, view in positions(exchange):
        verdict = Verdict(view)
        advised = verdict.advised
        for option in map(verdict.best_for, view.legal_moves):
            if verdict.plainness(option) > verdict.plainness(advised) and not option.ruled_out:
                assert verdict.beats(advised, option)
        if advised != verdict.plain:
            assert verdict.beats(advised, verdict.plain) and verdict.plain in obvious_others(verdict)
            surprises += 1
    assert surprises > 5


def test_the_hint_after_a_take_discards_what_the_hint_before_it_said():
    takes = 0
    for game, view in positions("pile"):
        best = advise(view).choices[0]
        if best.move == "take":
            after = copy.copy(game)
            after.play("take")
            assert advise(after.view(view.seat)).choices[0].move == f"discard {best.discard}{' knock' * best.knocks}"
            takes += 1
    assert takes > 20


def test_the_last_move_of_a_round_keeps_the_most_and_fears_no_next_player():
    game = game_with(Rules(), ["9C 8C 7C", "AS JS 5H"], "3D", "2S", ["knock", "draw"])
    advice = advise(game.view(1))
    assert [choice.move for choice in advice.choices if choice.sound] == ["discard 5H"]
    assert uses(advice.reasons, claims.KEEPS_THE_MOST) == [{"value": 23}] and uses(advice.reasons, claims.LAST_MOVE)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("lap", [1, 2, 3])
def test_the_card_that_makes_the_most_is_taken_or_spoken_of(players, lap):
    view = typed_position(Rules.preset("widow"), read_cards("AS AH QH"), read_cards("2H 6S 8H"), players, lap)
    assert "29" in said(advise(view))


@pytest.mark.parametrize("preset", ["draw", "widow"])
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_dealt_thirty_is_not_broken_up(preset, players):
    face_up = "3C" if preset == "draw" else "3C 7D 9S"
    view = typed_position(Rules.preset(preset), read_cards("QC JC TC"), read_cards(face_up), players, 1)
    assert advise(view).choices[0].move in ("knock", "pass", "draw")


def test_a_hand_near_31_is_told_its_plan():
    view = typed_position(Rules(), read_cards("AH KH 2S"), read_cards("4C"), 4, 1)
    reasons = advise(view).reasons
    [aim] = uses(reasons, claims.aim_is_31(3))
    assert aim["cards"] == AllOf(["QH", "JH", "TH"]) and uses(reasons, claims.AIM_BEATS_ALL)


def test_a_take_may_end_with_a_knock():
    view = typed_position(Rules(knock_after_move=True), read_cards("9H 8H 2S"), read_cards("KH"), 2, 1)
    best = advise(view).choices[0]
    assert (best.move, best.discard, best.knocks) == ("take", "2S", True)
    assert str(best.label) == "Take the K♥, discard the 2♠ and knock"
