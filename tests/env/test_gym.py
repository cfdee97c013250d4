"""GymEnv, opponents of every kind, and the way from a policy to a bot."""

import random
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from harness import env_reference as reference
from harness.games import NAMES, random_rules
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.env import BatchEnv, GymEnv, env, move_for, observe
from thirtyone.env.engine_games import EngineGames


@pytest.mark.parametrize("seed", range(12))
def test_a_view_gives_the_documented_observation_and_moves(seed):
    rng = random.Random(seed)
    game = Game(random_rules(rng), NAMES[: rng.randint(2, 9)], seed)
    for _ in range(120):
        for view in (game.view(game.turn or 0), game.view(rng.randrange(len(game.players)))):
            seen = observe(view)
            assert seen["observation"].tolist() == reference.observation(view)
            assert seen["action_mask"].tolist() == reference.mask(view)
            actions = np.flatnonzero(seen["action_mask"])
            assert {action: move_for(view, action) for action in actions} == reference.moves_by_action(view)
        if game.turn is None:
            break
        game.play(rng.choice(game.view(game.turn).legal_moves))


def test_a_bad_action_or_view_is_refused():
    game = Game(Rules(), NAMES[:2], 1)
    assert move_for(game.view(game.turn), np.array(0)) == "draw"
    for action in (9, -1, 0.0, "0", None):
        with pytest.raises(ValueError, match=r"may play \[0, 1, 3\]"):
            move_for(game.view(game.turn), action)
    with pytest.raises(ValueError, match="View"):
        observe(game.view(None))


@pytest.mark.filterwarnings("ignore:.*alternative render modes", "error")
@pytest.mark.parametrize("opponents", ["steady", get_bot("greedy")])
def test_gymnasiums_checker(opponents):
    for rules in ("draw", Rules.preset("schwimmen", knock_after_move=True)):
        check_env(GymEnv(rules, 3, opponents, render_mode="ansi"), skip_render_check=True)


def test_an_episode_is_the_game_of_its_seed():
    table, game, bot = (
        GymEnv("widow", 3, "greedy", "ansi"),
        Game(Rules.preset("widow"), NAMES[:3], 5),
        get_bot("greedy"),
    )
    (seen, _), over = table.reset(seed=np.int64(5)), False
    while not over:
        while game.turn:
            game.play(bot(game.view(game.turn)))
        view = game.view(0)
        assert seen["observation"].tolist() == reference.observation(view) and view.hand[0].face in table.render()
        assert table.action_masks().dtype == bool and table.action_masks().tolist() == reference.mask(view)
        game.play(move := bot(view))
        action = next(action for action, each in reference.moves_by_action(view).items() if each == move)
        seen, reward, over, _, _ = table.step(action)
    while game.turn is not None:
        game.play(bot(game.view(game.turn)))
    assert reward == (1 if game.winner == 0 else -0.5)
    with pytest.raises(ValueError, match="call reset"):
        table.step(0)


def test_an_illegal_action_loses_the_episode():
    table = GymEnv(players=3)
    table.reset(seed=1)
    assert table.step(9)[1:] == (-0.5, True, False, {"illegal": True})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "players"),
    [("timing", Rules(lives=1), 4), ("expert", Rules(lives=1), 3), ("expert", Rules.preset("schwimmen", lives=1), 2)],
)
def test_an_opponent_plays_alike_by_name_and_as_a_function(name, rules, players, monkeypatch):
    if rules.exchange == "widow":
        # Here the expert mixes its moves, so the function needs the seeds that a named bot gets.
        seeded = partial(EngineGames, rules, players, partial(get_bot, name))
        monkeypatch.setattr("thirtyone.env.batch.EngineGames", lambda *_: seeded())
    batches, rng = [BatchEnv(rules, players, 3, each) for each in (name, get_bot(name))], np.random.default_rng(1)
    steps, games = [batch.reset(seed=1) for batch in batches], 0
    for _ in range(40):
        assert all(map(np.array_equal, *steps))
        actions = (steps[0].masks * (1 + rng.random(steps[0].masks.shape))).argmax(axis=1)
        for batch in batches:
            with pytest.raises(ValueError, match=r"\b40\b.*\b2\b"):
                batch.step([*actions[:2], 40])
        steps = [batch.step(actions) for batch in batches]
        games += steps[0].done.sum()
    assert games > 3


def test_a_class_gives_each_seat_of_each_game_an_instance():
    made = []

    class Bot:
        def __init__(self):
            made.append(self)

        def __call__(self, view):
            assert vars(self).setdefault("seat", view.seat) == view.seat
            return view.legal_moves[0]

    BatchEnv("draw", 3, 4, Bot).reset(seed=1)
    assert len(made) == 8


def test_rewards_can_wait_for_the_end_of_the_game():
    table, rng, moves = env(Rules(lives=1), 4, rewards_at_end=True), np.random.default_rng(1), 0
    table.reset(seed=1)
    while not any(table.terminations.values()):
        assert not any(table.rewards.values()) and len(table.agents) == 4
        table.step(rng.choice(np.flatnonzero(table.last()[0]["action_mask"])))
        moves += 1
    assert all(table.terminations.values()) and sorted(table.rewards.values()) == [-1 / 3, -1 / 3, -1 / 3, 1]
    for _ in table.agent_iter():
        table.step(None)
    assert not table.agents


def test_the_state_is_every_seats_observation():
    table, game = env("widow", 3), Game(Rules.preset("widow"), NAMES[:3], 1)
    table.reset(seed=1)
    assert table.state_space.contains(table.state())
    assert table.state().tolist() == [each for seat in range(3) for each in reference.observation(game.view(seat))]


@pytest.mark.parametrize("make", [env, GymEnv])
def test_numpys_integers_and_a_render_before_reset(make):
    one, other = make("draw", np.int64(3), render_mode="ansi"), make("draw", 3, render_mode="ansi")
    with pytest.raises(ValueError, match="call reset"):
        one.render()
    one.reset(seed=np.int64(3)), other.reset(seed=3)
    one.reset(), other.reset()
    assert one.render() == other.render()
    assert BatchEnv(players=np.int8(9), size=np.int64(2)).reset(np.uint64(3)).rewards.shape == (2, 9)
