"""Steps games that wait for a learner's actions, one or many at a time."""

from typing import Any

from thirtyone.kernel.compiling import compiled, entry_point, inlined
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.observing import ACTIONS, THEN_KNOCK, legal_actions, move_for, observe
from thirtyone.kernel.play import play, start
from thirtyone.kernel.shuffle import branch
from thirtyone.kernel.view import decide
from thirtyone.policies.choose import EXTERNAL

REFUSED = -1
# This branch of a game's seed is the seed of the game that follows it.
NEXT_GAME = -1000


class KernelGames:
    """Plays a batch in which every seat is a learner's, or has one of the simple policies."""

    def __init__(self, games: Array) -> None:
        self._games = games

    def begin(self, seeds: Array, observations: Array, masks: Array, turns: Array) -> None:
        begin_all(self._games, seeds, observations, masks, turns)

    def step(self, actions: Array, observations: Array, masks: Array, turns: Array, rewards: Array, done: Array) -> int:
        return step_all(self._games, actions, observations, masks, turns, rewards, done)


@inlined
def _is_legal(game: PackedGame, action: int) -> bool:
    return 0 <= action < ACTIONS + THEN_KNOCK and legal_actions(game) >> action & 1 == 1


@inlined
def first_illegal(games: Array, actions: Array) -> int:
    for index in range(len(actions)):
        if not _is_legal(games[index], actions[index]):
            return index
    return -1


@inlined
def is_done(game: PackedGame) -> bool:
    return bool(game.phase == OVER or not game.playing & game.learners)


@inlined
def write_rewards(game: PackedGame, rewards: Array) -> None:
    for seat in range(game.seats):
        won = game.phase == OVER and game.playing >> seat & 1
        lost = (game.unrewarded ^ game.playing) >> seat & 1
        rewards[seat] = 1.0 if won else -1.0 / (game.seats - 1) if lost else 0.0
    game.unrewarded = game.playing


@compiled
def _let_bots_play(game: PackedGame) -> None:
    while not is_done(game) and game.policy[game.turn] != EXTERNAL:
        play(game, decide(game))


@compiled
def _begin(game: PackedGame, seed: Any) -> None:
    """Start a game. One that is decided before any learner has a choice teaches nothing, so it is skipped."""
    while True:
        for seat in range(game.seats):
            game.bot_seed[seat], game.decided[seat] = branch(seed, -2 - seat), 0
        start(game, seed)
        _let_bots_play(game)
        game.unrewarded = (1 << game.seats) - 1
        if not is_done(game):
            return
        seed = branch(seed, NEXT_GAME)


@entry_point
def begin_all(games: Array, seeds: Array, observations: Array, masks: Array, turns: Array) -> None:
    for index in range(len(games)):
        game = games[index]
        _begin(game, seeds[index])
        turns[index] = game.turn
        observe(game, game.turn, observations[index], masks[index])


@entry_point
def step_all(
    games: Array, actions: Array, observations: Array, masks: Array, turns: Array, rewards: Array, done: Array
) -> int:
    """Step every game and return -1. If an action is illegal, change nothing and return the first such game."""
    refused = first_illegal(games, actions)
    for index in range(len(games) if refused < 0 else 0):
        game = games[index]
        play(game, move_for(game, actions[index]))
        _let_bots_play(game)
        write_rewards(game, rewards[index])
        done[index] = is_done(game)
        if done[index]:
            _begin(game, branch(game.seed, NEXT_GAME))
        turns[index] = game.turn
        observe(game, game.turn, observations[index], masks[index])
    return refused


@entry_point
def step_one(games: Array, action: int) -> int:
    """Step one game. Return REFUSED, or `seat to move | mask of seats still in << 4`."""
    game = games[0]
    if not _is_legal(game, action):
        return REFUSED
    play(game, move_for(game, action))
    return int(game.playing << 4 | game.turn)


@entry_point
def observe_one(games: Array, seat: int, out: Array, mask: Array) -> None:
    observe(games[0], seat, out, mask)
