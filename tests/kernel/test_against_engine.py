"""The kernel and the engine play the same games side by side, and are compared after every move."""

import random
from itertools import combinations

import numpy as np
import pytest

from harness.games import NAMES, before_new_widows, lowering_the_widow, random_rules
from harness.kernel_probe import START, advance
from thirtyone import Game, Move, Rules, score
from thirtyone.bots.builtin import BOTS, get_bot, read_bot
from thirtyone.engine.cards import CARDS
from thirtyone.engine.rules import PRESETS
from thirtyone.kernel.layout import ENDINGS, OVER, new_games
from thirtyone.kernel.settlement import counting
from thirtyone.policies.packing import card_set, pack_move, pack_view, unpack_move

SIMPLE_BOTS = [*(bot.id for bot in BOTS.values() if not bot.uses_net), "greedy:17", "greedy:32"]
TABLE = np.array([(read_bot(name).policy, read_bot(name).knock_at) for name in SIMPLE_BOTS], np.int64)


def compare_ledger(packed, game):
    view, seats = game.view(None), len(game.players)
    assert packed["lives"][:seats].tolist() == list(view.lives)
    assert packed["playing"] == sum(1 << seat for seat in (view.playing if view.winner is None else [view.winner]))
    assert packed["rounds"] == len(game.results)
    assert (packed["phase"] == OVER) == (game.winner is not None)
    if game.results:
        assert ENDINGS[packed["ending"]] == game.results[-1].ending
        assert packed["charges"][:seats].tolist() == list(game.results[-1].charges)


def compare_round(packed, game):
    view, seats = game.view(None), len(game.players)
    assert packed["hands"][:seats].tolist() == [card_set(game.view(seat).hand) for seat in range(seats)]
    assert packed["known"][:seats].tolist() == list(map(card_set, view.known))
    assert packed["discarded"] == card_set(view.discards)
    assert packed["size"] - packed["top"] == view.stock_size
    assert packed["knocker"] == (-1 if view.knocker is None else view.knocker)
    for name in ("turn", "dealer", "turns", "passes", "last_turns"):
        assert packed[name] == getattr(view, name), name


def side_by_side(rules, players, rng, pick, moves=250):
    """`pick` chooses from the view and the bots' moves. Gives the engine's game."""
    seed = rng.getrandbits(64)
    game, games = Game(rules, NAMES[:players], seed), new_games(rules, players)
    move, choices = START, np.zeros(len(SIMPLE_BOTS), np.int64)
    for _ in range(moves):
        packed_view = advance(games, move, np.uint64(seed), TABLE, choices)
        compare_ledger(games[0], game)
        if game.turn is None:
            break
        compare_round(games[0], game)
        view = game.view(game.turn)
        assert packed_view == pack_view(view)
        expected = {name: get_bot(name, seed)(view) for name in SIMPLE_BOTS}
        assert dict(zip(SIMPLE_BOTS, map(unpack_move, choices.tolist()), strict=True)) == expected
        chosen = pick(view, expected)
        game.play(chosen)
        move, seed = pack_move(chosen), rng.getrandbits(64)
    return game


@pytest.mark.parametrize("players", range(2, 10))
def test_random_house_rules(players):
    rng = random.Random(players)
    for _ in range(30):
        name = rng.choice(SIMPLE_BOTS)
        side_by_side(random_rules(rng), players, rng, lambda view, moves, name=name: moves[name], moves=150)


@pytest.mark.parametrize("preset", PRESETS)
def test_whole_games_of_each_preset(preset):
    rng = random.Random(preset)
    for players in (2, 4, 9):
        game = side_by_side(
            PRESETS[preset], players, rng, lambda view, moves: moves[rng.choice(SIMPLE_BOTS)], moves=9999
        )
        assert game.winner is not None


@pytest.mark.parametrize("empty_stock", ["reshuffle", "showdown", "redeal"])
def test_the_stock_runs_out(empty_stock):
    rules = Rules(deck=32, empty_stock=empty_stock)
    game = side_by_side(rules, 7, random.Random(1), lambda view, moves: view.legal_moves[0])
    reshuffled = any(event.kind == "reshuffle" for event in game.view(None).events)
    assert reshuffled or any(result.ending == "empty_stock" for result in game.results)


@pytest.mark.parametrize("preset", ["widow", "schwimmen"])
def test_everyone_passes(preset):
    game = side_by_side(PRESETS[preset], 5, random.Random(1), lambda view, moves: Move("pass"))
    assert any(result.ending == "all_pass" for result in game.results)


@pytest.mark.parametrize("opening", ["dealer", "none"])
def test_low_widows(opening):
    rules = Rules.preset("schwimmen", low_widow="replace", knock_after_move=True, knock_minimum=20, opening=opening)
    rng, replaced_after = random.Random(1), set()
    for players in [2, 3, 4, 6, 8, 9] * 3:
        game = side_by_side(rules, players, rng, lambda view, moves: lowering_the_widow(view, rng), moves=150)
        replaced_after |= before_new_widows(game)
    assert replaced_after >= {"deal" if opening == "none" else "keep", "swap", "knock", "new_widow"}


@pytest.mark.parametrize("preset", [name for name, rules in PRESETS.items() if not rules.pass_is_final])
def test_knocks_after_moves(preset):
    rules, rng = Rules.preset(preset, knock_after_move=True, knock_minimum=15, first_lap_knock=False), random.Random(1)
    game = side_by_side(rules, 3, rng, lambda view, moves: moves[rng.choice(SIMPLE_BOTS)])
    assert any(str(step).endswith(" knock") for step in game.log)


@pytest.mark.parametrize("best_suit", [True, False])
def test_the_same_cards_count_in_every_hand(best_suit):
    """They break ties. In 2♦ 5♦ 7♠ the pair counts without `best_suit`, and the seven with it."""
    rules = Rules(best_suit=best_suit)
    for hand in combinations(CARDS, 3):
        value, cards = score(hand, rules)
        assert counting(card_set(hand), value, best_suit) == card_set(cards), hand
