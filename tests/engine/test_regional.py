"""Worked examples of the regional rules about a round's turns, and of the presets that use them."""

import pytest

from harness.games import game_with
from thirtyone import Game, IllegalMove, Rules, score

# These are worth 20, 9 and 11. The first seat makes 31 with the ace, and so does the second of NEAR with the 10.
HANDS = ["KH QH 9C", "4D 3C 9H", "5S 6S 2C"]
NEAR = ["KH QH 9C", "AS KS 3C", "5S 6S 2C"]
WIDOW, BLITZ = "AH 2D TS", "swap 9C AH"
SWAPS = {"swap", "swap all"}


def widow_game(moves=(), hands=HANDS, widow=WIDOW, stock="", **changes):
    return game_with(Rules.preset("widow", **{"opening": "none", **changes}), hands, widow, stock, moves)


def actions(game):
    return {move.action for move in game.view(game.turn).legal_moves}


def outcome(game):
    (result,) = game.results
    return result.ending, result.charges


def refuses(game, move):
    before = game.view(game.turn)
    with pytest.raises(IllegalMove):
        game.play(move)
    return game.view(game.turn) == before


def test_the_presets():
    scat = Rules.preset("draw", on_the_bus=True, throw_back=False, ties="all_lose", tied_knocker="safe")
    dutch = {"three_aces": False, "opening": "first", "passing": "final", "swap_all": "last", "blitz_last_turn": True}
    assert (Rules.preset("scat"), Rules.preset("eenendertigen")) == (scat, Rules.preset("schwimmen", **dutch))


def test_36_cards_run_from_six_to_ace():
    rules = Rules(deck=36)
    dealt = Game(rules, ["Ann", "Bo"], seed=1).record()["log"][-1].split()[1:]
    assert sorted(dealt) == sorted(rank + suit for rank in "6789TJQKA" for suit in "CDHS")
    with pytest.raises(ValueError, match="5"):
        score("5H 6H 7H", rules)


@pytest.mark.parametrize("passing", ["never", "final"])
@pytest.mark.parametrize("swap_all", ["last", "never"])
@pytest.mark.parametrize("move", ["pass", "swap all"])
def test_the_opening_is_untouched(passing, swap_all, move):
    game = widow_game(opening="first", passing=passing, swap_all=swap_all)
    assert actions(game) == {"pass", "swap all"}
    for each in (move, "swap 3C 2D" if move == "pass" else "swap 3C 9C", "swap 2C 3C"):
        game.play(each)
    assert (game.turn, game.view(None).standing) == (0, ())
    assert "swap" in actions(game)


@pytest.mark.parametrize("passing", ["never", "final"])
def test_the_options_of_a_widow_leave_a_pile_alone(passing):
    game = game_with(Rules(passing=passing, swap_all="never"), HANDS, "7C")
    assert actions(game) == {"draw", "take", "knock"}
    for move in ("knock", "pass", "pass"):
        game.play(move)
    assert outcome(game) == ("knock", (0, 1, 0))


def test_without_passing_a_player_swaps_or_knocks_until_the_last_turn():
    game = widow_game(passing="never")
    assert actions(game) == {*SWAPS, "knock"}
    assert refuses(game, "pass")
    game.play("knock")
    assert (actions(game), game.view(None).standing) == ({*SWAPS, "pass"}, (0,))


@pytest.mark.parametrize(("minimum", "left"), [(11, "knock"), (12, "pass")])
def test_without_passing_a_player_with_no_other_move_passes(minimum, left):
    moves = ["swap all", "swap 3C 9C", "swap 2C 3C"]
    assert actions(widow_game(moves, passing="never", swap_all="last", knock_minimum=minimum)) == {left}


def test_without_passing_forced_passes_all_round_are_an_all_pass():
    game = widow_game(["swap all"] * 3 + ["pass"] * 3, passing="never", swap_all="last", knock_minimum=30)
    assert outcome(game) == ("all_pass", (0, 0, 1))


def test_where_a_pass_is_final_nobody_knocks():
    game = widow_game(passing="final", knock_after_move=True)
    assert actions(game) == {*SWAPS, "pass"}
    assert not any(move.knocks for move in game.view(0).legal_moves)
    assert refuses(game, "knock")
    assert refuses(game, "swap 9C 2D knock")


def test_the_turn_skips_a_player_who_stands():
    game = widow_game(["pass", "swap 3C 2D", "swap 2C 3C"], passing="final")
    assert (game.turn, game.view(None).standing, game.view(None).last_turns) == (1, (0,), False)


@pytest.mark.parametrize("all_pass", ["showdown", "new_widow"])
@pytest.mark.parametrize(("last", "charges"), [("pass", (0, 1, 0)), ("swap 9H AH", (0, 1, 0)), ("swap all", (0, 1, 1))])
def test_the_only_player_not_standing_has_one_last_turn(all_pass, last, charges):
    game = widow_game(["pass", "swap 3C 2D", "pass"], passing="final", all_pass=all_pass, knock_minimum=30)
    assert (game.turn, game.view(None).standing, game.view(None).last_turns) == (1, (0, 2), True)
    game.play(last)
    assert (outcome(game), game.results[0].knocker) == (("all_pass", charges), None)


def test_the_first_to_stand_pays_no_penalty_and_nobody_stands_in_the_next_round():
    game = widow_game(["pass"] * 3, hands=[HANDS[1], HANDS[0], HANDS[2]], passing="final", knock_penalty=2)
    assert (outcome(game), game.view(None).standing) == (("all_pass", (1, 0, 0)), ())


def test_the_last_turn_after_final_passes_is_had_at_the_lap_limit_too():
    game = widow_game(["swap 9C 2D", "pass"], hands=HANDS[:2], passing="final", lap_limit=1)
    assert (game.results, game.turn) == ((), 0)
    game.play("pass")
    assert outcome(game) == ("all_pass", (0, 1))


def test_the_lap_limit_counts_turns_while_two_still_play():
    game = widow_game(["pass", "swap 3C 2D", *["swap 2C 3C", "swap 2D 2C", "swap 3C 2D"]], passing="final", lap_limit=2)
    assert (game.results, game.turn) == ((), 1)
    game.play("swap 2C 3C")
    assert outcome(game) == ("lap_limit", (0, 1, 0))


def test_after_a_last_swap_of_all_a_player_can_only_pass_or_knock():
    game = widow_game(["swap all"], swap_all="last")
    assert actions(game) == {*SWAPS, "pass", "knock"}
    game.play("swap 3C 9C")
    game.play("pass")
    assert (game.turn, actions(game), game.view(None).standing) == (0, {"pass", "knock"}, ())
    assert game.view(None).swapped_all == (0,)
    assert refuses(game, "swap 2D KH")
    assert refuses(game, "swap all")


def test_a_last_swap_of_all_binds_on_a_last_turn_but_not_in_the_next_round():
    game = widow_game(["swap all", "knock", "pass"], swap_all="last")
    assert (game.turn, actions(game)) == (0, {"pass"})
    game.play("pass")
    game.play("pass")
    game.play("pass")
    assert (game.turn, actions(game)) == (0, {*SWAPS, "pass", "knock"})


def test_a_last_swap_of_all_may_end_with_a_knock():
    game = widow_game(["swap all knock", "pass", "pass"], swap_all="last", knock_after_move=True)
    assert (outcome(game), game.results[0].knocker) == (("knock", (0, 1, 0)), 0)


@pytest.mark.parametrize(("swap_all", "turn", "standing"), [("last", 1, (0,)), ("free", 0, ())])
def test_where_a_pass_is_final_so_is_a_last_swap_of_all(swap_all, turn, standing):
    game = widow_game(["swap all", "swap 3C 9C", "swap 2C 3C"], passing="final", swap_all=swap_all)
    assert (game.turn, game.view(None).standing) == (turn, standing)


def test_swapping_all_can_be_no_move_at_all():
    game = widow_game(swap_all="never", knock_after_move=True)
    assert actions(game) == {"swap", "pass", "knock"}
    assert refuses(game, "swap all")
    assert refuses(game, "swap all knock")
    game.play("knock")
    assert actions(game) == {"swap", "pass"}


@pytest.mark.parametrize("passing", ["free", "never", "final"])
def test_a_31_is_shown_and_each_other_player_has_a_last_turn(passing):
    game = widow_game([BLITZ], blitz_last_turn=True, passing=passing, lap_limit=1)
    view = game.view(1)
    assert (set(view.known[0]), view.standing, view.last_turns) == ({"AH", "KH", "QH"}, (0,), True)
    assert [(event.kind, event.seat) for event in view.events[-2:]] == [("swap", 0), ("show", 0)]
    assert actions(game) == {*SWAPS, "pass"}
    game.play("swap 3C 2D")
    assert (game.results, game.turn) == ((), 2)
    game.play("swap 2C 3C")
    assert outcome(game) == ("blitz", (0, 1, 1))


def test_last_turns_after_a_31_go_on_past_the_lap_limit():
    game = widow_game(["pass", "swap 3C TS", "pass"], hands=NEAR, blitz_last_turn=True, lap_limit=1)
    assert (game.results, game.turn) == ((), 0)
    game.play("pass")
    assert outcome(game) == ("blitz", (1, 0, 1))


def test_a_second_31_is_safe_and_starts_no_more_turns():
    game = widow_game([BLITZ, "swap 3C TS", "pass"], hands=NEAR, blitz_last_turn=True)
    assert (outcome(game), game.results[0].holders) == (("blitz", (0, 0, 1)), (0, 1))


@pytest.mark.parametrize(("last", "charges"), [("pass", (0, 1, 0)), ("swap 3C 9C", (0, 1, 0)), ("swap all", (0, 0, 1))])
def test_a_last_turn_after_a_31_can_change_who_is_lowest(last, charges):
    game = widow_game([BLITZ, last, "pass"], widow="AH TC 2D", blitz_last_turn=True, blitz_charges="lowest")
    assert outcome(game) == ("blitz", charges)


def test_a_31_after_a_knock_gives_the_knocker_no_turn_and_no_penalty():
    game = widow_game(["knock", "swap 3C TS"], hands=NEAR, blitz_last_turn=True)
    assert (game.turn, game.view(None).standing) == (2, (0, 1))
    game.play("pass")
    assert outcome(game) == ("blitz", (1, 0, 1))


def test_a_31_on_the_very_last_turn_ends_the_round():
    assert outcome(widow_game(["knock", "swap 3C TS"], hands=NEAR[:2], blitz_last_turn=True)) == ("blitz", (1, 0))


def test_a_31_made_with_a_knock_gives_one_last_turn_each():
    game = widow_game([f"{BLITZ} knock", "pass", "pass"], blitz_last_turn=True, knock_after_move=True)
    assert outcome(game) == ("blitz", (0, 1, 1))


def test_a_player_who_stands_gets_no_last_turn_after_a_31():
    game = widow_game(["pass", "swap 3C TS", "swap 2C 3C"], hands=NEAR, blitz_last_turn=True, passing="final")
    assert outcome(game) == ("blitz", (1, 0, 1))


def test_a_player_who_swapped_all_can_only_pass_after_a_31():
    moves = ["swap all", "swap 3C JS", "pass"]
    game = widow_game(moves, hands=["JS QH 9C", *NEAR[1:]], blitz_last_turn=True, swap_all="last", passing="never")
    assert (game.turn, actions(game)) == (0, {"pass"})


def test_a_low_widow_is_replaced_for_a_last_turn_after_a_31():
    game = widow_game([BLITZ], widow="AH 7D 8S", stock="JC JD 2H", blitz_last_turn=True, low_widow="replace")
    assert set(game.view(None).widow) == {"JC", "JD", "2H"}


@pytest.mark.parametrize(
    ("hands", "moves", "charges"),
    [
        (["KH QH 9C", "AS AC 3C", HANDS[2]], [BLITZ, "swap 3C AD", "pass"], (1, 0, 1)),
        (["AS AC 3C", "KH QH 9C", HANDS[2]], ["swap 3C AD", BLITZ, "pass"], (0, 1, 1)),
    ],
)
def test_three_aces_beat_a_31_made_before_or_after_them(hands, moves, charges):
    game = widow_game(moves, hands, "AH AD 2D", blitz_last_turn=True, three_aces=True, blitz_charges="lowest")
    assert outcome(game) == ("three_aces", charges)


def test_a_31_that_is_dealt_or_taken_in_the_opening_ends_the_round_at_once():
    assert outcome(widow_game(hands=["AH KH QH", *HANDS[1:]], widow="", blitz_last_turn=True)) == ("blitz", (0, 1, 1))
    game = widow_game(["swap all"], widow="AC KC QC", opening="first", blitz_last_turn=True)
    assert outcome(game) == ("blitz", (0, 1, 1))


def test_with_a_pile_a_31_allows_a_pass_and_no_knock():
    game = game_with(Rules(blitz_last_turn=True), HANDS, "7C", "AH", ["draw", "discard 9C"])
    assert (set(game.view(2).known[0]), actions(game)) == ({"AH", "KH", "QH"}, {"draw", "take", "pass"})
    for move in ("take", "discard 4D", "pass"):
        game.play(move)
    assert outcome(game) == ("blitz", (0, 1, 1))


@pytest.mark.parametrize(("empty_stock", "rounds"), [("showdown", 1), ("redeal", 1), ("reshuffle", 0)])
def test_an_empty_stock_cuts_the_last_turns_short_and_the_31_stands(empty_stock, rounds):
    hands = ["7C 8D 9S", "7D 8H 9C", "7H 8S 9D", "KH QH 7S", "TC JD QS", "TD JS QC", "TS JC QD", "KC AD TH", "KD AC JH"]
    moves = ["draw", "discard KS", "draw", "discard AS", "draw", "discard 9H", "draw", "discard 7S"]
    game = game_with(Rules(deck=32, blitz_last_turn=True, empty_stock=empty_stock), hands, "8C", "KS AS 9H AH", moves)
    expected = ("blitz", (1, 1, 1, 0, 1, 1, 1, 1, 1))
    assert [(result.ending, result.charges) for result in game.results] == [expected] * rounds


def test_a_round_of_the_dutch_game():
    hands = ["KH QH 9C", "7D 8C 9H", "7S 8S JC"]
    moves = ["pass", "swap all", "swap JC 9H", "swap 9C 8C", "pass"]
    game = game_with(Rules.preset("eenendertigen"), hands, "AD TD TS", moves=moves)
    assert (game.turn, game.view(None).standing) == (0, (1, 2))
    game.play("pass")
    assert outcome(game) == ("all_pass", (0, 0, 1))
