"""Advice is complete and plain, and one position gets one verdict."""

import copy
import random
from collections import Counter

import pytest

from harness.blunders import keeps_less, value_after
from harness.games import NAMES, game_with, random_rules
from harness.phrases import entries, entry_id, uses, values_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advise
from thirtyone.coach.position import typed_position
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import PRESETS
from thirtyone.language import language_for
from thirtyone.words import claims
from thirtyone.words.coaching import percent

WIDOW = Rules.preset("widow", opening="none")


def positions(exchange):
    rng = random.Random(exchange)
    for seed in range(16):
        game = Game(random_rules(rng).replace(exchange=exchange, lives=2), NAMES[: 2 + seed % 5], seed)
        bot = get_bot(rng.choice(["steady", "beginner", "greedy:28"]), seed)
        for _ in range(40):
            if game.turn is not None:
                yield game, game.view(game.turn)
                game.play(bot(game.view(game.turn)))


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_advice_lists_every_move_with_the_advised_one_first(exchange):
    for _, view in positions(exchange):
        best, *others = choices = advise(view).choices
        assert sorted(choice.move for choice in choices) == sorted(view.legal_moves)
        assert best.sound and best.featured and best.cost == 0
        assert all(0 <= choice.paying <= 1 and choice.cost >= 0 for choice in choices)
        assert [choice.sound for choice in others] == sorted((choice.sound for choice in others), reverse=True)
        assert min(2, len(choices)) <= sum(choice.featured for choice in choices + advise(view).other_takes) <= 4
        move = next(move for move in view.legal_moves if move == best.move)
        assert not keeps_less(view, move)


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_a_move_that_gives_up_points_has_a_reason_or_stops(exchange):
    for _, view in positions(exchange):
        verdict = Verdict(view)
        if verdict.advised.move != "draw" and verdict.points(verdict.advised) < verdict.points(verdict.plain):
            assert verdict.pick.gain or (verdict.going and verdict.stopping)


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_a_summary_is_short_in_every_language(exchange):
    for _, view in positions(exchange):
        summary = advise(view).summary
        assert len(str(summary).split()) <= 20
        assert all(len(summary.said_in(language_for(code)).split()) <= 23 for code in ("de", "nl", "fr", "es"))


@pytest.mark.parametrize("exchange", ["pile", "widow"])
def test_much_better_odds_are_explained_with_the_figures_of_the_table(exchange):
    explanations = [claims.COSTS_DOUBLE, claims.LETS_OFF, claims.ONLY_STALLS, claims.NO_SIMPLE_REASON]
    for _, view in positions(exchange):
        advice = advise(view)
        best, *others = listed = advice.choices + advice.other_takes
        paragraphs = {values_of(next(entries([each])))["move"]: [each] for each in advice.reasons[1:]}
        assert set(paragraphs) == {choice.label for choice in others if choice.featured}
        assert all(choice.paying == round(choice.paying, 2) for choice in listed)
        for choice in (each for each in others if each.featured and each.paying != best.paying):
            figures = {"chance": percent(choice.paying), "advised": percent(best.paying)}
            assert uses(paragraphs[choice.label], claims.OTHER_RISK) == [figures]
        if (
            safest := min(advice.choices, key=lambda each: (each.paying, not each.featured))
        ).paying < best.paying - 0.045:
            assert any(uses(paragraphs[safest.label], each) for each in explanations)


@pytest.mark.parametrize("preset", [name for name, rules in PRESETS.items() if rules.exchange == "widow"])
def test_players_who_follow_hints_put_off_a_showdown_once_at_most(preset):
    for seed in range(3):
        game, idle = Game(Rules.preset(preset, lives=2), NAMES[: 2 + seed % 2], seed), Counter()
        while game.turn is not None:
            view = game.view(game.turn)
            move, passed = Verdict(view).advised.move, copy.copy(game)
            passed.play("pass")
            if move.startswith("swap") and len(passed.results) > len(game.results) and not view.last_turns:
                idle[len(game.results), view.seat] += bool(view.widow) and value_after(view, move) <= view.score.value
            game.play(move)
        assert max(idle.values(), default=0) <= 1
        assert "lap_limit" not in [result.ending for result in game.results]


def test_no_card_is_laid_down_for_nothing_where_the_next_player_wants_it():
    moves = ["pass", "swap 7H QD", "pass"]
    game = game_with(WIDOW, ["9C QC KD", "AD 7H 2C", "5H 4H 3C"], "QD TS 8S", moves=moves)
    assert set(game.view(0).widow) == {"7H", "TS", "8S"}
    assert "KD" in Verdict(game.view(0)).advised.hand


@pytest.mark.parametrize("lap", [1, 2, 4])
def test_points_are_not_given_up_for_a_31_that_they_do_not_hinder(lap):
    view = typed_position(WIDOW, read_cards("8H KH AH"), read_cards("9S 7C KD"), 2, lap)
    assert advise(view).choices[0].move in ("knock", "pass")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_junk_is_not_swapped_in_a_circle_while_the_others_pass(players):
    game, swaps = game_with(WIDOW, ["7C AC 8H", "KS QS 4H", "JH TH 5S", "9D 8D 6S"][:players], "2D 3H 3D"), 0
    while not game.results:
        move = "pass" if game.turn else advise(game.view(0)).choices[0].move
        swaps += move.startswith("swap")
        game.play(move)
    assert swaps <= 1


def test_a_card_that_would_give_the_next_player_31_is_kept_and_named():
    moves = ["take", "discard 2S", "draw", "discard KD", "take", "discard 3S", "draw"]
    game = game_with(Rules(), ["2S 3S 4C", "9C 8C QD"], "AD", "KD KH", moves)
    advice = advise(game.view(1))
    assert advice.choices[0].move == "discard KH"
    assert uses([advice.summary], claims.DENIES_VALUE)[0] | {"move": None} == {
        "move": None,
        "card": "QD",
        "name": "Ann",
        "value": 31,
    }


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
    assert uses([advice.summary], claims.KEEPS_THE_MOST)[0]["value"] == 23


@pytest.mark.parametrize("preset", ["draw", "widow"])
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_dealt_thirty_is_not_broken_up(preset, players):
    face_up = "3C" if preset == "draw" else "3C 7D 9S"
    view = typed_position(Rules.preset(preset), read_cards("QC JC TC"), read_cards(face_up), players, 1)
    assert advise(view).choices[0].move in ("knock", "pass", "draw")


def test_a_hand_near_31_is_told_its_plan():
    view = typed_position(Rules(), read_cards("AH KH 2S"), read_cards("4C"), 4, 2)
    assert entry_id(advise(view).summary) == entry_id(claims.draws_for_31(3))


@pytest.mark.parametrize(("hand", "stands"), [("KS QS TS", True), ("7S 8H 9D", False)])
def test_where_a_pass_is_final_only_a_good_hand_stands(hand, stands):
    view = typed_position(PRESETS["eenendertigen"], read_cards(hand), read_cards("7C JC 8D"), 3, 2)
    assert (advise(view).choices[0].move == "pass") == stands


def test_a_take_may_end_with_a_knock():
    view = typed_position(Rules(knock_after_move=True), read_cards("9H 8H 2S"), read_cards("KH"), 2, 1)
    best = advise(view).choices[0]
    assert (best.move, best.discard, best.knocks) == ("take", "2S", True)
    assert str(best.label) == "Take the K♥, discard the 2♠ and knock"
