"""Steps games that wait for a learner's actions, one or many at a time."""

from typing import Any

from thirtyone.kernel.compiling import compiled, entry, inlined
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.observing import ACTIONS, THEN_KNOCK, legal_actions, move_for, observe
from thirtyone.kernel.play import play, start
from thirtyone.kernel.shuffle import branch
from thirtyone.kernel.view import decide
from thirtyone.policies.choose import EXTERNAL

REFUSED = -1


@inlined
def _is_legal(game: PackedGame, action: int) -> bool:
    return 0 <= action < ACTIONS + THEN_KNOCK and legal_actions(game) >> action & 1 == 1


@inlined
def _is_done(game: PackedGame) -> bool:
    return bool(game.phase == OVER or not game.playing & game.learners)


@compiled
def _let_bots_play(game: PackedGame) -> None:
    while not _is_done(game) and game.policy[game.turn] != EXTERNAL:
        play(game, decide(game))


@compiled
def _begin(game: PackedGame, seed: Any) -> None:
    """Start a game. One that is decided before any learner has a choice teaches nothing, so it is skipped."""
    while True:
        for seat in range(game.seats):
            game.bot_seed[seat], game.decided[seat] = branch(seed, -2 - seat), 0
        start(game, seed)
        _let_bots_play(game)
        game.rewarded = (1 << game.seats) - 1
        if not _is_done(game):
            return
        seed = _next_seed(seed)


@inlined
def _next_seed(seed: Any) -> Any:
    return branch(seed, -1000)


@entry
def begin_all(games: Array, seeds: Array, observations: Array, masks: Array, turns: Array) -> None:
    for index in range(len(games)):
        game = games[index]
        _begin(game, seeds[index])
        turns[index] = game.turn
        observe(game, game.turn, observations[index], masks[index])


@entry
def step_all(
    games: Array, actions: Array, observations: Array, masks: Array, turns: Array, rewards: Array, done: Array
) -> int:
    """Step every game and give -1. If an action is illegal, change nothing and give the first such game."""
    for index in range(len(games)):
        if not _is_legal(games[index], actions[index]):
            return index
    for index in range(len(games)):
        game = games[index]
        play(game, move_for(game, actions[index]))
        _let_bots_play(game)
        for seat in range(game.seats):
            won = game.phase == OVER and game.playing >> seat & 1
            lost = (game.rewarded ^ game.playing) >> seat & 1
            rewards[index, seat] = 1.0 if won else -1.0 / (game.seats - 1) if lost else 0.0
        game.rewarded, done[index] = game.playing, _is_done(game)
        if done[index]:
            _begin(game, _next_seed(game.seed))
        turns[index] = game.turn
        observe(game, game.turn, observations[index], masks[index])
    return -1


@entry
def step_one(games: Array, action: int) -> int:
    """Step one game, and give REFUSED or else the seat to move with the seats that are in above its four bits."""
    game = games[0]
    if not _is_legal(game, action):
        return REFUSED
    play(game, move_for(game, action))
    return int(game.playing << 4 | game.turn)


@entry
def observe_one(games: Array, seat: int, out: Array, mask: Array) -> None:
    observe(games[0], seat, out, mask)
