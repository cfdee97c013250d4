"""Plays a batch through the engine, for opponents that need a View. It does what `kernel.stepping` does."""

from collections.abc import Callable
from typing import NamedTuple

from thirtyone.bots.builtin import Bot
from thirtyone.engine.rules import Rules
from thirtyone.env.views import move_for, observe
from thirtyone.game.game import Game
from thirtyone.game.shuffle import branch
from thirtyone.kernel.layout import Array
from thirtyone.kernel.stepping import NEXT_GAME
from thirtyone.lab.match import bot_seed


class _Episode(NamedTuple):
    game: Game
    seed: int
    bots: dict[int, Bot]
    rewarded: set[int]  # the seats that have been told that they are out


class EngineGames:
    def __init__(self, rules: Rules, players: int, make_bot: Callable[[int], Bot]) -> None:
        self._rules, self._make_bot = rules, make_bot
        self._names = [f"player_{seat}" for seat in range(players)]
        self._episodes: list[_Episode] = []

    def begin(self, seeds: Array, observations: Array, masks: Array, turns: Array) -> None:
        self._episodes = [self._begin(seed) for seed in seeds.tolist()]
        self._observe(observations, masks)

    def step(self, actions: Array, observations: Array, masks: Array, turns: Array, rewards: Array, done: Array) -> int:
        moves = []
        for at, episode in enumerate(self._episodes):
            try:
                moves.append(move_for(episode.game.view(0), actions[at]))
            except ValueError:
                return at
        rewards[:] = 0
        for at, (episode, move) in enumerate(zip(self._episodes, moves, strict=True)):
            game = episode.game
            game.play(move)
            done[at] = not _reaches_learner(episode)
            losers = game.view(None).out if game.winner is None else set(range(len(self._names))) - {game.winner}
            for seat in set(losers) - episode.rewarded:
                rewards[at, seat] = -1 / (len(self._names) - 1)
                episode.rewarded.add(seat)
            if game.winner is not None:
                rewards[at, game.winner] = 1
            if done[at]:
                self._episodes[at] = self._begin(branch(episode.seed, NEXT_GAME))
        self._observe(observations, masks)
        return -1

    def _begin(self, seed: int) -> _Episode:
        while True:
            bots = {seat: self._make_bot(bot_seed(seed, 0, seat)) for seat in range(1, len(self._names))}
            episode = _Episode(Game(self._rules, self._names, seed), seed, bots, set())
            if _reaches_learner(episode):
                return episode
            seed = branch(seed, NEXT_GAME)

    def _observe(self, observations: Array, masks: Array) -> None:
        for at, episode in enumerate(self._episodes):
            observations[at], masks[at] = observe(episode.game.view(0)).values()


def _reaches_learner(episode: _Episode) -> bool:
    """Let the bots play, and return whether seat 0 gets another turn."""
    game = episode.game
    while game.turn and 0 not in (view := game.view(game.turn)).out:
        game.play(episode.bots[game.turn](view))
    return game.turn == 0
