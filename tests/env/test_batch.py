import random

import numpy as np
import pytest

from harness import env_reference as reference
from harness.games import NAMES, random_rules
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.env import BatchEnv, env


def random_actions(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


@pytest.mark.parametrize("players", [2, 3, 5, 9])
def test_it_gives_what_single_environments_give(players):
    rules, rng = random_rules(random.Random(players)), np.random.default_rng(players)
    batch, tables = BatchEnv(rules, players, 6), [env(rules, players) for _ in range(6)]
    step = batch.reset(seed=100)
    for index, table in enumerate(tables):
        table.reset(seed=100 + index)
    while any(table.agents for table in tables):
        running = [(index, table) for index, table in enumerate(tables) if table.agents]
        for index, table in running:
            assert table.agent_selection == f"player_{step.turns[index]}"
            assert np.array_equal(table.last()[0]["observation"], step.observations[index])
            assert np.array_equal(table.last()[0]["action_mask"], step.masks[index])
        actions = random_actions(step.masks, rng)
        step = batch.step(actions)
        for index, table in running:
            table.step(actions[index])
            rewards = [table.rewards.get(agent, 0) for agent in table.possible_agents]
            assert step.rewards[index].tolist() == pytest.approx(rewards)
            while table.agents and table.terminations[table.agent_selection]:
                table.step(None)
            assert step.done[index] == (not table.agents)


@pytest.mark.parametrize("seed", range(8))
def test_opponents_play_every_seat_but_the_first(seed):
    batch, rng = BatchEnv("draw", 3, 1, opponents="timing"), np.random.default_rng(seed)
    game, opponent, step = Game(Rules(), NAMES[:3], seed), get_bot("timing"), batch.reset(seed)
    while True:
        while game.turn and 0 in game.view(0).playing:
            game.play(opponent(game.view(game.turn)))
        if game.turn != 0:
            break
        assert not step.done[0] and step.rewards[0, 0] == 0
        assert step.observations[0].tolist() == reference.observation(game.view(0))
        actions = random_actions(step.masks, rng)
        game.play(reference.moves_by_action(game.view(0))[actions[0]])
        step = batch.step(actions)
    assert step.done[0] and step.rewards[0, 0] == (1 if game.winner == 0 else -0.5)


def test_finished_games_begin_again_and_their_rewards_add_up_to_nothing():
    batch, rng = BatchEnv(Rules(lives=1, deck=32), 4, 200), np.random.default_rng(1)
    step, totals, finished = batch.reset(seed=1), np.zeros((200, 4)), 0
    for _ in range(200):
        step = batch.step(random_actions(step.masks, rng))
        totals += step.rewards
        assert np.allclose(np.sort(totals[step.done]), [-1 / 3, -1 / 3, -1 / 3, 1])
        assert step.masks.any(axis=1).all()
        totals[step.done] = 0
        finished += step.done.sum()
    assert finished > 400


def test_bad_actions_move_no_game():
    batch = BatchEnv(size=3)
    with pytest.raises(ValueError, match="call reset"):
        batch.step([0, 0, 0])
    batch.reset(seed=1)
    before = batch.games.tobytes()
    for actions, said in [
        ([0, 0, 9], "illegal in game 2"),
        ([0, -1, 0], "game 1"),
        ([0, 19, 0], "game 1"),
        ([0], "3 whole"),
        ([0.0] * 3, "3 w"),
    ]:
        with pytest.raises(ValueError, match=said):
            batch.step(actions)
    assert batch.games.tobytes() == before


def test_a_batch_has_wider_masks_where_a_move_may_end_with_a_knock():
    batch = BatchEnv(Rules.preset("widow", knock_after_move=True, opening="none"), 2, 1)
    step = batch.reset(seed=1)
    assert (step.observations.shape, step.masks.shape) == ((1, 196 + 57 * 2), (1, 32))
    with pytest.raises(ValueError, match=r"\b32\b.*\b0\b"):
        batch.step([32])
    step = batch.step([23])
    assert step.observations[0, 196 + 57 + 55] == 1 and not step.masks[0, 18:].any()
