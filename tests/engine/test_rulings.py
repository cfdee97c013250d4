"""Rules and rulings that cases.json leaves out."""

import pytest

from harness.games import deal_step, game_with, record_with
from thirtyone import Game, Rules

DRAW, WIDOW, SCHWIMMEN = map(Rules.preset, ("draw", "widow", "schwimmen"))
HANDS = ["KH QH 2C", "9D 3C 6H", "5S 7S 7C"]  # 20, 9 and 12
# Nine hands from the short deck leave five cards. Seat 0 has 8, and everyone else more.
NINE = [
    "7C 7D 8S",
    "8C 9C 7H",
    "TC JC 7S",
    "QC KC 8D",
    "9D TD 8H",
    "JD QD 9S",
    "9H TH KD",
    "JH QH TS",
    "JS QS KH",
]


def showdown(rules, hands):
    """The result when seat 0 knocks and the rest pass."""
    return game_with(rules, hands, moves=["knock"] + ["pass"] * (len(hands) - 1)).results[0]


def test_only_those_tied_for_the_lowest_cut_again():
    record = record_with(DRAW, [*HANDS, "4D 4H 4S"]) | {"log": ["cut 3C AS 3H 3S", "cut 9C 5D 5H", "cut 4C KD"]}
    view = Game.from_record(record, seed=0).view(None)
    assert [event.seat for event in view.events if event.kind == "cut"] == [0, 1, 2, 3, 0, 2, 3, 2, 3]
    assert (view.dealer, view.turn) == (2, 3)


def test_the_deal_and_the_turn_skip_a_seat_that_is_out():
    rules = DRAW.replace(lives=1)
    moves = ["knock", "pass", "pass", deal_step(rules, HANDS[:2])]
    game = game_with(rules, [HANDS[1], HANDS[0], HANDS[2]], moves=moves)
    view = game.view(2)
    assert (view.out, view.dealer, view.turn, view.hand) == ((0,), 1, 2, ("2C", "QH", "KH"))
    game.play("knock")
    assert (game.turn, game.view(0).hand) == (1, ())


@pytest.mark.parametrize(
    ("tied_knocker", "charges"),
    [("pays", (2, 1, 0)), ("even", (1, 1, 0)), ("safe", (0, 1, 0)), ("alone", (2, 0, 0))],
)
def test_a_knocker_among_several_losers(tied_knocker, charges):
    rules = DRAW.replace(tied_knocker=tied_knocker)
    assert showdown(rules, ["KS 5S 2C", "KD 5D 2H", "AH KH 3C"]).charges == charges


@pytest.mark.parametrize("tied_knocker", ["pays", "even", "safe", "alone"])
def test_tied_knocker_has_no_say_unless_the_knocker_shares_the_loss(tied_knocker):
    rules = DRAW.replace(tied_knocker=tied_knocker)
    assert showdown(rules, ["QS 5S 2C", "KD 5D 2H", "AH KH 3C"]).charges == (2, 0, 0)
    assert showdown(rules, ["AH KH 3C", "KS 5S 2C", "KD 5D 2H"]).charges == (0, 1, 1)


@pytest.mark.parametrize(
    ("ties", "hands", "losers"),
    [
        ("all_lose", ["KH QH JH", "7C 7D 7S"], (0, 1)),
        ("all_lose", ["KH QH JH", "7C 7D 7S", "8C 8D 8S"], (0, 1)),
        ("high_card", ["KH QH JH", "7C 7D 7S"], (1,)),
        ("high_card", ["KH QH JH", "KC KD KS"], (0,)),
    ],
)
def test_three_of_a_kind_tied_with_a_suited_30(ties, hands, losers):
    assert showdown(DRAW.replace(three_of_a_kind=30, ties=ties), hands).losers == losers


def test_three_of_a_kind_that_does_not_score_spares_nobody():
    assert showdown(DRAW.replace(ties="all_lose"), ["KC KD KS", "QC QD QS", "AH KH 2C"]).losers == (0, 1)


def test_a_card_that_does_not_count_breaks_no_tie():
    assert showdown(DRAW, ["KS 5S AC", "KD 5D 2H", "AH KH 3C"]).losers == (0, 1)


@pytest.mark.parametrize(("minimum", "may_knock"), [(20, True), (21, False)])
def test_the_knock_minimum_itself_may_knock(minimum, may_knock):
    view = game_with(DRAW.replace(knock_minimum=minimum), HANDS).view(0)
    assert ("knock" in view.legal_moves) is may_knock


def test_a_knock_on_the_last_turn_before_the_lap_limit_gives_last_turns():
    moves = ["take", "discard 8H"] * 2 + ["knock", "pass"]
    game = game_with(DRAW.replace(lap_limit=1), HANDS, "8H", moves=moves)
    assert (len(game.results), game.turn) == (0, 1)
    game.play("pass")
    assert (game.results[0].ending, game.results[0].knocker) == ("knock", 2)


def test_the_lap_limit_comes_before_all_pass_and_the_opening_is_no_turn():
    game = game_with(WIDOW.replace(lap_limit=1), HANDS, moves=["pass"] * 3)
    assert not game.results
    game.play("pass")
    assert game.results[0].ending == "lap_limit"


def test_the_opening_is_no_part_of_the_first_lap():
    game = game_with(WIDOW.replace(first_lap_knock=False), HANDS, moves=["pass", "swap all", "pass"])
    assert "knock" not in game.view(0).legal_moves
    game.play("pass")
    assert "knock" in game.view(1).legal_moves


def test_without_an_opening_the_widow_is_dealt_face_up():
    view = game_with(WIDOW.replace(opening="none"), HANDS, "AS 4D 8H").view(0)
    assert (view.phase, view.turn, view.widow) == ("turn", 0, ("AS", "4D", "8H"))


def test_a_new_widow_needs_three_cards_in_the_stock():
    game = game_with(SCHWIMMEN, NINE[:8], stock="AC AD KS", moves=["pass"] * 9)
    view = game.view(None)
    assert (view.widow, len(view.discards), view.stock_size, view.passes) == (("AC", "AD", "KS"), 3, 2, 0)
    for _ in range(8):
        assert not game.results
        game.play("pass")
    assert (game.results[0].ending, game.results[0].losers) == ("all_pass", (0,))


def test_redeal_holds_the_showdown_once_someone_has_knocked():
    moves = ["knock"] + [move for suit in "CDHS" for move in ("draw", f"discard A{suit}")]
    rules = DRAW.replace(deck=32, empty_stock="redeal")
    result = game_with(rules, NINE, "KS", moves=moves).results[0]
    assert (result.ending, result.void, result.charges) == ("empty_stock", False, (2,) + (0,) * 8)


def test_a_reshuffle_leaves_the_top_discard():
    moves = [move for suit in "CDHS" for move in ("draw", f"discard A{suit}")]
    game = game_with(DRAW.replace(deck=32), NINE, "KS", moves=moves)
    assert sorted(game.log[-1].cards) == ["KS", "AC", "AD", "AH"]
    assert (game.view(None).discards, game.view(None).stock_size, game.turn) == (("AS",), 4, 4)


def test_three_aces_beat_a_31_dealt_with_them():
    result = game_with(SCHWIMMEN, ["AS KS QS", "AC AD AH", "7C 8D 9H"]).results[0]
    assert (result.ending, result.charges) == ("three_aces", (1, 0, 1))


@pytest.mark.parametrize("blitz_charges", ["all", "lowest"])
def test_when_everyone_has_31_nobody_pays(blitz_charges):
    result = game_with(DRAW.replace(blitz_charges=blitz_charges), ["AS KS QS", "AH KH QH"]).results[0]
    assert (result.ending, result.holders, result.lives) == ("blitz", (0, 1), (3, 3))


def test_after_a_blitz_the_lowest_pays_one_even_as_knocker():
    rules = DRAW.replace(blitz_charges="lowest")
    game = game_with(rules, ["9D 3C 6H", "KH QH 2C", "5S 7S 7C"], "AH", moves=["knock", "take", "discard 2C"])
    assert game.results[0].charges == (1, 0, 0)


def test_without_the_bus_a_round_that_would_put_everyone_out_is_void():
    result = showdown(DRAW.replace(lives=1), ["KS 5S 2C", "KD 5D 2H"])
    assert (result.void, result.charges, result.lives, result.out) == (True, (0, 0), (1, 1), ())


def test_a_taken_card_is_known_to_all_until_it_leaves_the_hand():
    game = game_with(DRAW, HANDS[:2], "8H", "AS", moves=["take", "discard 2C", "draw"])
    assert game.view(None).known == (("8H",), ())
    assert [game.view(seat).picked for seat in (None, 0, 1)] == [None, None, "AS"]
    for move in ("discard 3C", "draw", "discard 8H"):
        game.play(move)
    assert game.view(None).known == ((), ())


def test_a_blind_swap_shows_the_old_hand_and_not_the_new():
    view = game_with(WIDOW, HANDS, "AS 4D 8H", moves=["swap all"]).view(1)
    assert (view.widow, view.known) == (("2C", "QH", "KH"), ((), (), ()))
    assert view.events[-1].taken == ()
