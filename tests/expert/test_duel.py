"""The expert's search in a widow duel, given opinions that leave the choice to it."""

import random
from copy import copy
from functools import cache
from statistics import geometric_mean

import numpy as np
import pytest

from harness.games import NAMES, game_with, play_randomly, views_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.expert import opinions
from thirtyone.expert.net import net_for
from thirtyone.expert.position import pack_position
from thirtyone.policies.packing import card_set, pack_move

WIDOW = Rules.preset("widow", opening="none", lives=9)


def searched(view, seed=0):
    from thirtyone.expert.compiled.search import best_index

    moves = list(map(pack_move, view.legal_moves))
    return view.legal_moves[best_index(pack_position(view, with_log=True), moves, [0.0] * len(moves), None, seed)]


def outcome(game, seat):
    """Return by how many lives a seat can force its opponent to pay more, by trying every move in the engine."""

    @cache
    def value(key):
        game = games[key]
        if game.results:
            return game.results[0].charges[1 - seat] - game.results[0].charges[seat]
        return (max if game.turn == seat else min)(
            value(after(game, move)) for move in game.view(game.turn).legal_moves
        )

    def after(game, move):
        game = copy(game)
        game.play(move)
        view = game.view(0)
        key = (
            game.results[0].charges
            if game.results
            else (view.hand, game.view(1).hand, view.turns, view.passes, view.knocker)
        )
        games[key] = game
        return key

    games = {}
    return {move: value(after(game, move)) for move in game.view(seat).legal_moves}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"knock_minimum": 20, "ties": "high_card"},
        pytest.param({"knock_after_move": True, "knock_penalty": 1}, marks=pytest.mark.slow),
    ],
)
def test_with_every_card_known_it_finds_what_trying_every_move_finds(changes):
    rng, decisive = random.Random(1), 0
    for seed in range(25):
        game = Game(WIDOW.replace(deck=32, lap_limit=3, **changes), NAMES[:2], seed)
        for move in ["swap all"] * 2:
            game.play(move)
        play_randomly(game, rng, 1)
        if not game.results and not (view := game.view(game.turn)).last_turns:
            values = outcome(game, game.turn)
            assert values[searched(view)] == max(values.values())
            decisive += len(set(values.values())) > 1
    assert decisive > 5


@pytest.mark.slow
def test_the_hand_that_an_opponent_holds_gets_more_weight_than_by_chance():
    import numba

    from thirtyone.expert.compiled.net import pad_to_lanes
    from thirtyone.expert.compiled.tells import new_tell_buffers, read_hand

    read, net = numba.njit(lambda *arguments: read_hand(*arguments)), pad_to_lanes(net_for("widow"))
    tells, gains = new_tell_buffers([net]), []
    game = Game(Rules.preset("widow", lives=12), NAMES[:2], 1)
    for view in views_of(game, [get_bot("expert-net")] * 2):
        if view.widow and not view.last_turns and len(view.known[1 - view.seat]) in (1, 2):
            position = pack_position(view, with_log=True)
            size = read(tells, net, position._replace(notes=np.array(position.notes), log=np.array(position.log)), 0)
            weights, true = tells.weights[:size], tells.hands[:size] == card_set(game.view(1 - view.seat).hand)
            gains.append(weights[true].item() / weights.mean())
    assert len(gains) > 30 and geometric_mean(gains) > 2


def test_it_mixes_between_moves_that_are_nearly_equal_and_repeats_with_a_seed():
    view = game_with(WIDOW, ["KH QH 2C", "7S 8D 9C"], "3D 4D 3S", moves=["swap 2C 3S", "swap 7S 2C"]).view(0)
    moves = [get_bot("expert", seed)(view) for seed in range(20)]
    assert moves == [get_bot("expert", seed)(view) for seed in range(20)]
    assert {get_bot("expert-net", seed)(view) for seed in range(20)} == {opinions(view, search=False)[0].move}
    assert len({searched(view, seed) for seed in range(20)}) > 1
