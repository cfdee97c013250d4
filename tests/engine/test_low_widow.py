"""The house rule by which a widow of 7, 8 and 9 is replaced."""

import pytest

from harness.games import game_with
from thirtyone import Game, Rules
from thirtyone.engine.rules import PRESETS

RULES = Rules.preset("widow", low_widow="replace", opening="none")
HANDS = ["KH QH 9C", "4D 3C 9H", "5S 6S 2C"]
LOW, NEARLY_LOW, NEXT = "9D 7C 8H", "7C 8H 2D", "AS 4C JD"


def widow_of(game):
    return " ".join(game.view(None).widow)


def kinds(game):
    return [event.kind for event in game.view(None).round_events]


def test_it_is_off_in_every_preset():
    assert {rules.low_widow for rules in PRESETS.values()} == {"keep"}
    assert widow_of(game_with(RULES.replace(low_widow="keep"), HANDS, LOW, NEXT)) == LOW


@pytest.mark.parametrize("low", [LOW, "7S 8S 9S"])
def test_a_low_widow_of_any_suits_is_set_aside(low):
    game = game_with(RULES, HANDS, low, NEXT)
    view = game.view(None)
    assert (widow_of(game), " ".join(view.discards), view.stock_size) == (NEXT, low, 52 - 9 - 6)
    assert (kinds(game), view.events[-1].laid, view.turn, view.turns) == (["deal", "new_widow"], view.widow, 0, 0)


@pytest.mark.parametrize("widow", ["7C 7D 9D", "7C 8H 8S", "8H 9D TD", "6D 7C 8H"])
def test_it_takes_one_card_of_each_rank(widow):
    assert widow_of(game_with(RULES, HANDS, widow, NEXT)) == widow


def test_it_is_looked_at_only_after_the_opening():
    game = game_with(RULES.replace(opening="first"), HANDS, LOW, NEXT)
    assert kinds(game) == ["deal"]
    game.play("pass")
    assert (kinds(game), widow_of(game), game.turn) == (["deal", "keep", "new_widow"], NEXT, 1)


def test_the_opener_may_take_a_low_widow_or_lay_one_down():
    rules = RULES.replace(opening="first")
    assert game_with(rules, HANDS, LOW, NEXT, ["swap all"]).view(0).hand == ("7C", "8H", "9D")
    assert widow_of(game_with(rules, [LOW, *HANDS[1:]], "2D 3D KS", NEXT, ["swap all"])) == NEXT


@pytest.mark.parametrize("moves", [["swap 9C 2D"], ["knock", "swap 9H 2D"], ["swap 9C 2D knock"]])
def test_a_swap_makes_one_before_or_after_a_knock(moves):
    game = game_with(RULES.replace(knock_after_move=True), HANDS, NEARLY_LOW, NEXT, moves)
    assert (widow_of(game), game.turn) == (NEXT, len(moves))
    assert Game.from_record(game.record()).view(0) == game.view(0)
    assert game.record()["log"][2:] == moves


def test_it_repeats_while_it_holds():
    game = game_with(RULES, HANDS, LOW, f"7D 8D 9S {NEXT}")
    assert (kinds(game), widow_of(game), len(game.view(None).discards)) == (["deal", *["new_widow"] * 2], NEXT, 6)


def test_passes_count_afresh_when_all_have_passed_into_a_low_widow():
    game = game_with(RULES.replace(all_pass="new_widow"), HANDS, "2D 3D KS", f"{LOW} {NEXT}", ["pass"] * 5)
    assert (widow_of(game), game.view(None).passes) == (NEXT, 2)
    game.play("pass")
    assert kinds(game).count("new_widow") == 3


@pytest.mark.parametrize(
    ("changes", "hands", "widow", "moves", "ending"),
    [
        ({}, HANDS[:2], NEARLY_LOW, ["knock", "swap 9H 2D"], "knock"),
        ({"lap_limit": 1}, HANDS[:2], NEARLY_LOW, ["pass", "swap 9H 2D"], "lap_limit"),
        ({}, HANDS[:2], "7C 8H AH", ["swap 9C AH"], "blitz"),
        ({}, ["AH KH QH", HANDS[1]], LOW, [], "blitz"),
    ],
)
def test_a_round_that_ends_gets_no_new_widow(changes, hands, widow, moves, ending):
    game = game_with(RULES.replace(**changes), hands, widow, NEXT, moves)
    told = [event.kind for event in game.view(None).events]
    assert game.results[0].ending == ending
    assert "new_widow" not in told[: told.index("round_end")]


def test_with_fewer_than_three_cards_in_the_stock_it_stays():
    hands = ["7H TC TD", "7S JC JD", "8C QC QD", "8S KC KD", "9C TH TS", "9H JH JS", "QH QS AC", "KH KS AD"]
    game = game_with(RULES.replace(deck=32), hands, LOW, "7D 8D 9S")
    assert (widow_of(game), game.view(None).stock_size, game.turn) == ("7D 8D 9S", 2, 0)


def test_it_has_no_effect_with_a_pile():
    moves = ["draw", "discard 8H", "draw", "discard 9D"]
    kept, replaced = (game_with(Rules(low_widow=each), HANDS, "7C", "8H 9D", moves) for each in ("keep", "replace"))
    assert replaced.view(2)._replace(rules=kept.rules) == kept.view(2)
