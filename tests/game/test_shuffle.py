from itertools import islice, permutations

import pytest

from harness.games import NAMES, game_with
from thirtyone import Game, Rules
from thirtyone.engine.cards import CARDS
from thirtyone.game.shuffle import branch, seeded_shuffle, system_shuffle

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]


def splitmix64(state):
    while True:
        z = state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB % 2**64
        yield z ^ (z >> 31)


def plain_shuffle(cards, seed, round_number, occasion):
    for skipped in (round_number, occasion):
        seed = next(islice(splitmix64(seed), skipped, None))
    cards = list(cards)
    for top, output in zip(range(len(cards)), splitmix64(seed), strict=False):
        other = top + (output // 2**32) * (len(cards) - top) // 2**32
        cards[top], cards[other] = cards[other], cards[top]
    return cards


def steps(game, kind):
    return [step.split()[1:] for step in game.record()["log"] if step.startswith(kind)]


def test_splitmix64_gives_its_well_known_outputs():
    known = {
        0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F],
        1234567: [6457827717110365317, 3203168211198807973, 9817491932198370423],
    }
    for seed, outputs in known.items():
        assert [branch(seed, index) for index in range(3)] == outputs == list(islice(splitmix64(seed), 3))


def test_vector():
    game = Game(Rules(), NAMES[:2], seed=7)
    assert steps(game, "cut") == [["9S", "7D"]]
    assert " ".join(steps(game, "deal")[0]) == (
        "KS JC 2H 7S 3S TC AH KD 8C QH 3H AS 5H 6D 5S AC 6H 7C 7D 5D 2D TS 8D 2S 9D JD "
        "AD 8S QC TH JS 4S 6C 5C 2C 7H QD TD 3D 6S 9H 4D 4H QS 9S KC 9C 3C JH KH 4C 8H"
    )


@pytest.mark.parametrize("seed", [0, 7, -1, 2**64 - 1, 2**70 + 3])
@pytest.mark.parametrize(("size", "count"), [(52, 52), (52, 9), (32, 32), (4, 4), (1, 1)])
def test_the_fast_shuffle_is_the_plain_one(seed, size, count):
    for place in ((0, 0), (1, 0), (12, 45)):
        expected = plain_shuffle(DECK[-size:], seed, *place)[:count]
        assert list(seeded_shuffle(CARDS[-size:], count, seed, *place)) == expected


@pytest.mark.parametrize(
    ("rules", "players"), [(Rules(lives=9), 2), (Rules(), 9), (Rules.preset("widow"), 4), (Rules(deck=32), 5)]
)
def test_a_deal_depends_only_on_the_seed_and_the_round(rules, players):
    for preferred in (0, -1):
        game = Game(rules.replace(lap_limit=2), NAMES[:players], seed=11)
        while len(game.results) < 3:
            game.play(game.view(game.turn).legal_moves[preferred])
        expected = [plain_shuffle(DECK[-rules.deck :], 11, number, 0) for number in (1, 2, 3)]
        assert steps(game, "deal")[:3] == expected


def test_each_cut_is_a_fresh_shuffle():
    games = (Game(Rules(), NAMES, seed=seed) for seed in range(100))
    seed, cuts = next((seed, steps(game, "cut")) for seed, game in enumerate(games) if steps(game, "cut")[1:])
    assert cuts[0] == plain_shuffle(DECK, seed, 0, 0)[:9]
    assert cuts[1] == plain_shuffle(DECK, seed, 0, 9)[: len(cuts[1])]


def test_a_reshuffle_is_seeded_by_the_round_and_its_turns():
    game = game_with(Rules(), ["KH QH 2C", "9D 3C 6H"], seed=5)
    for _ in range(45):
        game.play("draw")
        view = game.view(game.turn)
        game.play(f"discard {view.picked}")
    assert steps(game, "reshuffle") == [plain_shuffle(sorted(view.discards), 5, 1, 45)]


def test_without_a_seed_every_order_comes_up_and_games_differ():
    assert {system_shuffle(CARDS[:3], 3) for _ in range(500)} == set(permutations(CARDS[:3]))
    first, second = (steps(Game(Rules(), NAMES[:2]), "deal")[0] for _ in range(2))
    assert first != second
    assert sorted(first) == sorted(DECK)
