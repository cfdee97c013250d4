"""Each character's strength and habits against copies of `steady`. Vera plays by the net, without the search.

Usage: python -m benchmarks.characters [ID...]

Wins are counted in compiled games, with the seats rotated, and habits in fewer games on the engine.
To stop is to knock or, where a pass is final, to stand before anyone has shown 31.
"""

import json
import subprocess
import sys
from collections import defaultdict
from math import nan
from statistics import fmean

import numba

from thirtyone import Game
from thirtyone.bots.builtin import table_bot
from thirtyone.bots.characters import CHARACTERS
from thirtyone.engine.rules import PRESETS
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import PASS, TAKE, Action
from thirtyone.kernel.layout import OVER, new_games
from thirtyone.kernel.play import play, start
from thirtyone.kernel.view import pack_view
from thirtyone.policies.steady import steady, steady_with

SEED = 20270101
GAMES, WATCHED_GAMES = 4000, 60
FIGURES = {
    "wins": "per cent of games won",
    "stops": "per cent of rounds in which they stop",
    "lap": "the lap in which they stop",
    "value": "the value on which they stop",
    "31s": "per cent of rounds in which they make 31",
    "takes": "per cent of turns in which they take a face-up card",
    "gain": "what such a card adds to their hand",
    "aces": "per cent of turns with an ace face up in which they take one",
    "suits": "per cent of the cards that they lay down which are of a suit that the next player was seen to take",
    "feeds": "per cent of the cards that they lay down which the next player takes",
}


@numba.njit
def styled_wins(games, weights, players):
    game, won = games[0], 0
    for number in range(GAMES):
        seat = number % players
        start(game, SEED + number // players)
        while game.phase != OVER and game.playing >> seat & 1:
            view = pack_view(game)
            play(game, steady_with(view, weights) if game.turn == seat else steady(view))
        won += game.playing >> seat & 1
    return won


def win_rate(bot, preset, players):
    if bot not in CHARACTERS:
        return 1 / players
    rules, character = PRESETS[preset], CHARACTERS[bot]
    if character.style:
        weights = getattr(character.style, rules.exchange)
        return styled_wins(new_games(rules, players), weights._make(map(float, weights)), players) / GAMES
    name = character.bot.replace("expert", "expert-net")
    line = f"-m thirtyone arena {name} steady --rules {preset} --players {players} --games {GAMES} --seed {SEED} --json"
    return json.loads(subprocess.check_output([sys.executable, *line.split()]))["bots"][0]["win_rate"]


def taken_by(move, view):
    if move is TAKE or move.action is Action.SWAP_ALL:
        return view.face_up
    return (move.take,) if move.take else ()


def note_turn(samples, view, move):
    """Note one of the character's turns that is not a last turn, and return whether it stops."""
    taken = taken_by(move, view)
    samples["takes"].append(100 * bool(taken))
    if aces := {card for card in view.face_up if card[0] == "A"}:
        samples["aces"].append(100 * bool(aces.intersection(taken)))
    stops = move.knocks or (move is PASS and view.rules.passing == "final")
    if stops:
        samples["lap"].append(view.lap)
        samples["value"].append(view.score.value)
    return stops


def note_reply(samples, view, move, laid):
    samples["feeds"].append(100 * (laid in taken_by(move, view)))
    if known := view.known[view.seat]:
        samples["suits"].append(100 * any(card[1] == laid[1] for card in known))


def watch(samples, bot, rules, players, number):
    seat, seed = number % players, SEED + number // players
    game = Game(rules, [str(each) for each in range(players)], seed)
    bots = [table_bot(bot if each == seat else "steady", seed, search=False) for each in range(players)]
    laid, before, stopped, rounds = None, None, False, 0
    while game.turn is not None and seat not in (view := game.view(game.turn)).out:
        move = bots[view.seat](view)
        if view.phase is Phase.TURN:
            if view.seat == seat and not view.last_turns:
                stopped |= note_turn(samples, view, move)
                before = view.score.value if taken_by(move, view) else None
            elif view.seat != seat and laid:
                note_reply(samples, view, move, laid)
            laid = None
        game.play(move)
        ended = game.results[-1] if len(game.results) > rounds else None
        if view.seat == seat and move is not TAKE:
            if before is not None:
                samples["gain"].append((ended.scores[seat] if ended else game.view(seat).score).value - before)
            laid, before = move.give, None
        if ended:
            samples["31s"].append(100 * (seat in ended.holders))
            samples["stops"].append(100 * stopped)
            laid, stopped, rounds = None, False, rounds + 1


def measure(bot, preset, players):
    samples = defaultdict(list, wins=[100 * win_rate(bot, preset, players)])
    for number in range(WATCHED_GAMES):
        watch(samples, bot, PRESETS[preset], players, number)
    return [fmean(samples[figure] or [nan]) for figure in FIGURES]


if __name__ == "__main__":
    print(*(f"{figure}: {meaning}" for figure, meaning in FIGURES.items()), sep="\n")
    for bot in sys.argv[1:] or ("steady", *CHARACTERS):
        print(f"\n{bot:16}", *(f"{figure:>6}" for figure in FIGURES))
        for players in (2, 4):
            for preset in PRESETS:
                print(
                    f"{preset:14}{players:2}", *(f"{each:6.1f}" for each in measure(bot, preset, players)), flush=True
                )
