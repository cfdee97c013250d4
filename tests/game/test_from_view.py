import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from harness.games import NAMES, game_with, play_randomly, random_rules
from thirtyone import Game, Rules, score
from thirtyone.engine.cards import DECKS
from thirtyone.game.guessing import guess_state

WIDOW = Rules.preset("widow", deck=32, opening="none")


def hidden_hands(view, seat, count):
    return [Game.from_view(view, seed).view(seat).hand for seed in range(count)]


def assert_even(seen, possible):
    """Chi-squared has a mean of its degrees of freedom, and a variance of twice that."""
    counts, mean, freedom = Counter(seen), len(seen) / len(possible), len(possible) - 1
    assert set(counts) == set(possible)
    assert sum((count - mean) ** 2 / mean for count in counts.values()) < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("seed", range(24))
def test_every_seat_gets_its_own_view_back_in_a_game_that_plays_on(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    game = Game(rules, NAMES[: rng.randint(2, 9)], seed)
    for step in range(150):
        view = game.view(rng.choice([None, game.turn, *range(len(game.players))]))
        guess = Game.from_view(view, step)
        assert guess.view(view.seat) == view and guess.view(None) == game.view(None)
        if game.turn is None:
            break
        hands = [guess.view(seat).hand for seat in view.playing]
        real = {seat: game.view(seat).hand for seat in view.playing if seat != view.seat and rng.random() < 0.5}
        fixed = Game.from_view(view, step, hands=real)
        assert fixed.view(view.seat) == view and all(fixed.view(seat).hand == real[seat] for seat in real)
        state = guess_state(view, random.Random(step))
        cards = [*(card for hand in hands for card in hand), *state.stock, *state.widow, *state.discards]
        assert sorted(cards) == list(DECKS[rules.deck])
        assert all(score(hand, rules).value < 31 for hand in hands if len(hand) == 3 and hand not in view.known)
        assert len(guess.view(game.turn).hand) == len(game.view(game.turn).hand)
        play_randomly(guess, rng, 20)
        play_randomly(game, rng, 1)


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ({0: "2C 3C 4C"}, "seat 0 has no hand"),
        ({2: "2C 3C 4C"}, "seat 2 has no hand"),
        ({1: "TC 9C"}, "3 cards, not 2"),
        ({1: "8C 9C QC"}, "known to hold TC"),
        ({1: "TC 7C 8S"}, "cannot hold 7C"),
        ({1: "TC AC KC"}, "cannot hold"),
        ({1: "TC 8S 8S"}, "twice"),
        (["TC 2S 3S"], "a dict"),
    ],
)
def test_a_fixed_hand_that_cannot_be_is_refused(hands, cause):
    game = game_with(WIDOW.replace(opening="none"), ["7C 8D 9H", "AS KS 7H"], "TC JD QH", moves=["pass", "swap 7H TC"])
    with pytest.raises(ValueError, match=cause):
        Game.from_view(game.view(0), hands=hands)


def test_it_depends_only_on_the_view_and_the_seed():
    one, other = (game_with(WIDOW, ["7C 8D 9H", hand], "TC JD QH") for hand in ("AS KS 7H", "8S 9S KD"))
    assert one.view(0) == other.view(0)
    assert hidden_hands(one.view(0), 1, 9) == hidden_hands(other.view(0), 1, 9)
    assert Game.from_view(one.view(0), np.int64(3)).view(1) == Game.from_view(one.view(0), 3).view(1)
    assert len({Game.from_view(one.view(0)).view(1).hand for _ in range(9)}) > 1


def test_two_hidden_hands_are_even_together():
    """Both have shown an ace and a king, so each hidden card is one of those that make no 31."""
    moves = ["swap 7C AS", "swap 8C AH", "swap KH 7C", "swap 7D KS", "swap 8D KH"]
    view = game_with(WIDOW, ["7C 7D 9C", "8C 8D 9D", "KH TC TD"], "AS AH KS", moves=moves).view(2)
    unseen = set(DECKS[32]) - {*view.hand, *view.widow, "AS", "KS", "AH", "KH"}
    possible = [(one, other) for one in unseen - {"TS", "JS", "QS"} for other in unseen - {"TH", "JH", "QH", one}]
    guesses = [Game.from_view(view, seed) for seed in range(15 * len(possible))]
    seen = [tuple(min(set(guess.view(seat).hand) - set(view.known[seat])) for seat in (0, 1)) for guess in guesses]
    assert_even(seen, possible)


def test_the_stock_is_even():
    view = game_with(Rules(deck=32), ["AC AD AH", "7S 8S 9S"], "AS").view(0)
    drawn = []
    for seed in range(2000):
        (guess := Game.from_view(view, seed)).play("draw")
        drawn.append(guess.view(0).picked)
    assert_even(drawn, [card for card in DECKS[32] if card.rank < 14])


def test_no_hand_was_a_31_before_its_open_swaps():
    game = game_with(WIDOW, ["AS 7C 8D", "9C 9D 7S"], "7H 8H JD", moves=["swap AS 7H"])
    hidden = {frozenset(hand) - {"7H"} for hand in hidden_hands(game.view(1), 0, 4000)}
    unseen = set(DECKS[32]) - {"AS", "7H", "8H", "JD", "9C", "9D", "7S"}
    fitting = [pair for pair in combinations(unseen, 2) if score([*pair, "AS"], WIDOW).value < 31]
    assert hidden == set(map(frozenset, fitting)) and {"KS", "QS"} not in hidden


def test_a_knocker_has_the_minimum():
    rules = WIDOW.replace(knock_minimum=30, three_of_a_kind=0, three_aces=False)
    view = game_with(rules, ["KS QS JS", "7C 7D 7H"], "8C 8D 8H", moves=["knock"]).view(1)
    unseen = sorted(set(DECKS[32]) - {*view.hand, *view.widow})
    assert_even(
        hidden_hands(view, 0, 400), [hand for hand in combinations(unseen, 3) if score(hand, rules).value == 30]
    )


@pytest.mark.parametrize("reshuffles", [1, 2])
def test_a_reshuffled_stock_holds_only_cards_that_were_in_the_pile(reshuffles):
    rng, game = random.Random(1), Game(Rules(deck=32, empty_stock="reshuffle", lap_limit=30), NAMES[:6], 1)
    pile = set()
    while (done := [event.kind for event in game.view(None).round_events].count("reshuffle")) < reshuffles:
        view = game.view(game.turn)
        game.play(move := rng.choice([move for move in view.legal_moves if not move.knocks]))
        pile = set(view.discards) if move.action == "discard" else pile
    for _ in range(2):
        game.play("draw")
        game.play(f"discard {min(game.view(game.turn).hand)}")
    assert done == reshuffles and game.view(None).stock_size
    for seed in range(40):
        guess = Game.from_view(game.view(None), seed)
        assert set(guess_state(game.view(None), random.Random(seed)).stock) <= pile
        for seat in game.view(None).playing:
            assert len(pile & set(guess.view(seat).hand)) == len(pile & set(game.view(seat).hand))


def test_it_has_no_record_and_takes_only_a_view():
    game = Game(Rules(), NAMES[:2], 1)
    with pytest.raises(ValueError, match="has no record"):
        Game.from_view(game.view(0)).record()
    with pytest.raises(ValueError, match="takes a View"):
        Game.from_view(game)
    with pytest.raises(ValueError, match="no deal"):
        Game.from_view(game.view(0)._replace(stock_size=3))


def test_reprs_are_short_and_hide_what_the_view_hides():
    game = game_with(Rules(), ["AH 3H KS", "2C 5D 9S"], "TH", moves=["knock"])
    now = "lives [3, 3], round 1, lap 1, seat 0 has knocked, seat 1 to move>"
    assert repr(game) == f"<Game with a pile, {now}"
    assert repr(game.view(1)) == f"<View of seat 1, hand 2C 5D 9S, face up TH, {now}"
    assert "10♥" in game._repr_html_() and game._repr_html_().count("face down") == 6
    assert "9♠" in game.view(1)._repr_html_() and "K♠" not in game.view(1)._repr_html_()
    over = play_randomly(Game(Rules(), ["<b>Ann", "Bo"], 1), random.Random(1))
    assert repr(over).endswith(f"won by seat {over.winner}>") and "&lt;b&gt;Ann" in over._repr_html_()


def test_numpys_integers_are_whole_numbers():
    assert Rules(lives=np.int64(4), deck=np.uint8(32)).to_dict() == Rules(lives=4, deck=32).to_dict()
    assert type(Rules(lives=np.int64(4)).lives) is int
