"""The environments under the regional rules: rewards at a round limit, and the numbers that observations gain."""

import numpy as np
import pytest

from harness import env_reference as reference
from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.env import VERSION, BatchEnv, GymEnv, env, observe

# Nobody can go out in these few rounds, so only the limit ends a game.
LIMITED = Rules.preset("widow", lives=20, round_limit=2)
BOT, SEEDS = get_bot("greedy"), range(8)


def played(seed):
    """Return the seat and the action of each move in the bot's game of this seed, and the rewards that it earns."""
    game, actions = Game(LIMITED, NAMES[:3], seed), []
    while game.turn is not None:
        view = game.view(game.turn)
        move = BOT(view)
        actions += [(view.seat, action) for action, each in reference.moves_by_action(view).items() if each == move]
        game.play(move)
    assert not game.results[-1].out
    return actions, [1 if seat == game.winner else -0.5 for seat in range(3)]


def test_the_seeds_have_wins_and_losses_for_the_first_seat():
    assert {played(seed)[1][0] for seed in SEEDS} == {1, -0.5}


@pytest.mark.parametrize("rewards_at_end", [False, True])
def test_pettingzoo_rewards_and_ends_everyone_at_the_limit(rewards_at_end):
    table = env(LIMITED, 3, rewards_at_end=rewards_at_end)
    for seed in SEEDS:
        actions, rewards = played(seed)
        table.reset(seed=seed)
        for _, action in actions:
            assert not any(table.terminations.values()) and not any(table.rewards.values())
            table.step(action)
        assert all(table.terminations.values()) and not any(table.truncations.values())
        told = {}
        for agent in table.agent_iter():
            told[agent] = table.last()[1]
            table.step(None)
        assert told == dict(zip(table.possible_agents, rewards, strict=True))


@pytest.mark.parametrize("opponents", ["greedy", BOT], ids=["kernel", "engine"])
def test_gymnasium_rewards_the_learner_at_the_limit(opponents):
    table = GymEnv(LIMITED, 3, opponents)
    for seed in SEEDS:
        actions, rewards = played(seed)
        table.reset(seed=seed)
        *earlier, last = [table.step(action)[1:4] for seat, action in actions if seat == 0]
        assert (set(earlier), last) == ({(0, False, False)}, (rewards[0], True, False))


@pytest.mark.parametrize("opponents", [None, "greedy", BOT], ids=["none", "kernel", "engine"])
def test_a_batch_rewards_every_seat_at_the_limit(opponents):
    batch = BatchEnv(LIMITED, 3, 1, opponents)
    for seed in SEEDS:
        actions, rewards = played(seed)
        step = batch.reset(seed)
        for action in [action for seat, action in actions if seat == 0 or opponents is None]:
            assert not step.done[0] and not step.rewards.any()
            step = batch.step([action])
        assert step.done[0] and step.rewards[0].tolist() == rewards


def first_observations(rules):
    game, table = Game(rules, NAMES[:4], 1), env(rules, 4)
    table.reset(seed=1)
    return observe(game.view(game.turn)), table.last()[0], GymEnv(rules, 4, "greedy").reset(seed=1)[0]


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.preset, ["draw", "widow", "schwimmen", "scat"]),
        Rules.preset("widow", deck=36, passing="never", swap_all="never", showdown_charges="all_but_highest"),
        Rules(passing="final", swap_all="last"),
    ],
)
def test_rules_that_need_no_more_numbers_keep_the_first_layout(rules):
    step = BatchEnv(rules, 4, 2).reset(seed=1)
    assert (VERSION, step.observations.shape, step.masks.shape) == (1, (2, 424), (2, 18))
    for seen in first_observations(rules):
        assert (seen["observation"].shape, seen["action_mask"].shape) == ((424,), (18,))


@pytest.mark.parametrize("option", [{"passing": "final"}, {"swap_all": "last"}, {"blitz_last_turn": True}])
def test_the_other_rules_add_numbers_at_the_end(option):
    plain, regional = (first_observations(Rules.preset("widow", **each))[1] for each in ({}, option))
    assert np.array_equal(regional["observation"], [*plain["observation"], *[0] * 10])


def test_the_rounds_left_count_this_one():
    assert first_observations(LIMITED)[1]["observation"][424:].tolist() == [0, 2, *[0] * 8]
