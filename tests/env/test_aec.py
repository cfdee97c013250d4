import random
from itertools import count

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from harness import env_reference as reference
from harness.games import NAMES, random_rules
from thirtyone import Game, Rules
from thirtyone.env import env

# Few lives, the short deck and many hands: a dealt 31 often ends the game or puts players out.
SUDDEN = Rules(lives=1, deck=32, on_the_bus=False)
CLOSING = Rules.preset("schwimmen", knock_after_move=True, low_widow="replace")


def seed_where(rules, players, wanted):
    return next(seed for seed in count() if wanted(Game(rules, NAMES[:players], seed)))


def play_beside_the_engine(rules, players, seed, rng):
    """A whole game. Every seat's observation and mask are checked at each move, and every reward."""
    table, game, rewards = env(rules, players), Game(rules, NAMES[:players], seed), {}
    table.reset(seed=seed)
    told = ()
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        seat = table.possible_agents.index(agent)
        assert not truncated and table.observation_space(agent).contains(seen)
        if terminated:
            assert seat not in rewards and not seen["action_mask"].any()
            rewards[seat] = reward
            table.step(None)
            continue
        assert (seat, reward) == (game.turn, 0)
        assert sorted(rewards) == sorted(told)
        for other, name in enumerate(table.possible_agents):
            seen, view = table.observe(name), game.view(other)
            assert seen["observation"].tolist() == reference.observation(view)
            assert seen["action_mask"].tolist() == reference.mask(view)
            assert seen["action_mask"].sum() == len(view.legal_moves)
            assert other == seat or not seen["action_mask"].any()
        action, move = rng.choice(list(reference.moves_by_action(game.view(seat)).items()))
        table.step(action)
        game.play(move)
        told = game.view(None).out
    assert rewards == {seat: 1 if seat == game.winner else -1 / (players - 1) for seat in range(players)}
    assert table.observe("player_0")["observation"].tolist() == reference.observation(game.view(0))


# PettingZoo excuses its own card games, by name, from these remarks on observations that carry a mask.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("rules", "players"), [("draw", 4), ("widow", 2), ("schwimmen", 9), (CLOSING, 3)])
def test_pettingzoos_own_checks(rules, players):
    api_test(env(rules, players), num_cycles=300)
    seed_test(lambda: env(rules, players), num_cycles=100)


@pytest.mark.parametrize("players", range(2, 10))
def test_games_are_the_engines(players):
    rng = random.Random(players)
    for _ in range(32 // players):
        rules, seed = random_rules(rng), rng.getrandbits(32)
        if Game(rules, NAMES[:players], seed).winner is None:
            play_beside_the_engine(rules, players, seed, rng)


@pytest.mark.parametrize("exchange", ["pile", "widow"])
@pytest.mark.parametrize("limits", [{}, {"knock_minimum": 19, "first_lap_knock": False, "throw_back": False}])
def test_knocks_after_moves_are_the_engines(exchange, limits):
    play_beside_the_engine(CLOSING.replace(exchange=exchange, **limits), 3, 1, random.Random(1))


def test_knock_after_move_only_adds_actions_at_the_end():
    plain, closing = (env(CLOSING.replace(knock_after_move=on, opening="none")) for on in (False, True))
    for table in plain, closing:
        table.reset(seed=1)
    assert (plain.action_space("player_0").n, closing.action_space("player_0").n) == (18, 32)
    before, after = plain.last()[0], closing.last()[0]
    assert before["observation"].shape == (196 + 57 * 4,)
    assert np.array_equal(before["observation"], after["observation"])
    assert after["action_mask"].tolist() == [*before["action_mask"], 1, *[0] * 4, *[1] * 9]


def test_a_player_whom_the_first_deal_puts_out_is_stepped_and_rewarded():
    rules = SUDDEN.replace(blitz_charges="lowest")
    seed = seed_where(rules, 4, lambda game: game.view(None).out and game.winner is None)
    play_beside_the_engine(rules, 4, seed, random.Random(1))


def test_a_game_that_a_dealt_31_ends_at_once_is_dealt_again():
    seed = seed_where(SUDDEN, 4, lambda game: game.winner is not None)
    table, again = env(SUDDEN), env(SUDDEN)
    table.reset(seed=seed)
    again.reset(seed=seed)
    seen, reward, terminated, _, _ = table.last()
    assert len(table.agents) == 4 and seen["action_mask"].any() and not (reward or terminated)
    assert np.array_equal(seen["observation"], again.last()[0]["observation"])


def test_seeds_give_different_deals_and_later_resets_follow_from_them():
    def deals():
        table = env()
        for seed in [*range(10), None, None, None]:
            table.reset(seed=seed)
            yield table.last()[0]["observation"].tobytes()

    assert list(deals()) == list(deals())
    assert len(set(deals())) == 13


@pytest.mark.parametrize("action", [2, 17, 18, -1, 2**70, None])
def test_an_illegal_action_changes_nothing(action):
    table = env()
    table.reset(seed=1)
    before = table.last()[0]["observation"]
    with pytest.raises(ValueError, match=r"is illegal for player_\d, who may play \[0, 1"):
        table.step(action)
    assert np.array_equal(table.last()[0]["observation"], before)


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="call reset"):
        env().step(0)
    with pytest.raises(ValueError, match=r"\b2\b.*\b9\b"):
        env(players=10)
    with pytest.raises(ValueError, match="render_mode"):
        env(render_mode="rgb_array")


def test_render_shows_the_movers_cards():
    table, game = env(render_mode="ansi"), Game(Rules(), NAMES[:4], 1)
    table.reset(seed=1)
    assert " ".join(card.face for card in game.view(game.turn).hand) in table.render()
