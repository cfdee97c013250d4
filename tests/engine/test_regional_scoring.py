"""Worked examples of the regional rules about who pays and who wins."""

import pytest

from harness.games import deal_step, game_with, record_with
from thirtyone import Game, Rules

HIGH, MIDDLE, LOW = "KH QH 9C", "5S 6S 2C", "4D 3C 9H"
# As high as HIGH by value: the first by rank too, and the second not.
TWIN, LESSER_TWIN = "KD QD 8C", "JS TS 7C"
BEST_HAND = Rules.preset("widow", opening="none", showdown_charges="all_but_highest")


def shown(hands, first="pass", **changes):
    (result,) = game_with(BEST_HAND.replace(**changes), hands, moves=[first, *["pass"] * (len(hands) - 1)]).results
    return result


def test_everyone_pays_but_the_highest():
    result = shown([MIDDLE, HIGH, LOW])
    assert (result.charges, result.losers) == ((1, 0, 1), (0, 2))


@pytest.mark.parametrize(
    ("ties", "rival", "charges"),
    [("high_card", LESSER_TWIN, (0, 1, 1)), ("high_card", TWIN, (0, 0, 1)), ("all_lose", LESSER_TWIN, (0, 0, 1))],
)
def test_a_tie_for_highest(ties, rival, charges):
    assert shown([HIGH, rival, LOW], ties=ties).charges == charges


def test_three_of_a_kind_is_beaten_by_a_higher_one_but_not_by_a_suit_of_its_value():
    hands = ["7C 7D 7H", "8C 8D 8H", "KS QS JS", LOW]
    assert shown(hands, three_of_a_kind=30).charges == (1, 0, 0, 1)
    assert shown([hands[0], hands[2], LOW], three_of_a_kind=30).charges == (0, 0, 1)


def test_when_all_tie_for_highest_nobody_pays_and_the_round_counts():
    result = shown([HIGH, TWIN], "knock")
    assert (result.charges, result.void) == ((0, 0), False)


@pytest.mark.parametrize("tied_knocker", ["pays", "even", "safe", "alone"])
@pytest.mark.parametrize("penalty", [1, 2])
def test_a_knocker_who_is_not_highest_pays_the_penalty(tied_knocker, penalty):
    result = shown([MIDDLE, HIGH, LOW], "knock", tied_knocker=tied_knocker, knock_penalty=penalty)
    assert result.charges == (penalty, 0, 1)


def test_a_knocker_who_ties_for_highest_is_safe():
    assert shown([HIGH, TWIN, LOW], "knock").charges == (0, 0, 1)


@pytest.mark.parametrize(("blitz_charges", "charges"), [("all", (0, 1, 1, 1)), ("lowest", (0, 0, 0, 1))])
def test_a_blitz_is_settled_as_without_the_option(blitz_charges, charges):
    game = game_with(BEST_HAND.replace(blitz_charges=blitz_charges), ["AS KS QS", HIGH, MIDDLE, LOW])
    assert game.results[0].charges == charges


def test_the_best_hand_wins_after_final_passes_too():
    result = shown([LOW, MIDDLE, HIGH], passing="final", lives=1, on_the_bus=False)
    assert (result.ending, result.out) == ("all_pass", (0, 1))


def after_rounds(rules, *rounds):
    """Play rounds in which all pass. Each lists the hands by seat, with None for a seat that is out."""
    record = record_with(rules, rounds[0], moves=["pass"] * len(rounds[0]))
    dealer = len(rounds[0]) - 1
    for hands in rounds[1:]:
        seats = [seat for seat, hand in enumerate(hands) if hand]
        dealer = next((seat for seat in seats if seat > dealer), seats[0])
        order = sorted(seats, key=lambda seat: (seat <= dealer, seat))
        record["log"] += [deal_step(rules, [hands[seat] for seat in order]), *["pass"] * len(seats)]
    return Game.from_record(record, seed=0)


def limited(rounds, **changes):
    return Rules.preset("widow", opening="none", round_limit=rounds, **changes)


def test_the_leader_wins_at_the_limit_and_not_before():
    assert after_rounds(limited(2), [LOW, HIGH]).winner is None
    game = after_rounds(limited(2), [LOW, HIGH], [LOW, HIGH])
    view = game.view(0)
    assert (game.winner, game.turn, view.phase, view.winner, view.legal_moves) == (1, None, "over", 1, ())
    assert (view.lives, view.out) == ((1, 3), ())


def test_play_goes_on_while_the_lead_is_shared():
    rounds = [[LOW, MIDDLE, HIGH], [LOW, MIDDLE, HIGH], [HIGH, MIDDLE, LOW]]
    assert [after_rounds(limited(1), *rounds[:count]).winner for count in (1, 2, 3)] == [None, None, 1]


def test_the_last_player_in_wins_before_the_limit():
    assert after_rounds(limited(5, lives=1, on_the_bus=False), [LOW, HIGH]).winner == 1


def test_players_on_the_bus_share_the_lead():
    rounds = [[LOW, HIGH], [HIGH, LOW], [LOW, HIGH]]
    assert [after_rounds(limited(2, lives=1), *rounds[:count]).winner for count in (2, 3)] == [None, 1]


def test_a_void_round_counts_towards_the_limit():
    rules = Rules(deck=32, empty_stock="redeal", round_limit=2)
    hands = ["KH QH 9C", "7D 8C 9H"]
    deal = deal_step(rules, hands)
    stock = deal.split()[8:]
    second = [deal, *(move for card in stock for move in ("draw", f"discard {card}"))]
    game = game_with(rules, hands, moves=["knock", "pass", *second])
    assert ([result.void for result in game.results], game.winner) == ([False, True], 0)
