"""Each character's habit and strength against copies of `steady`, seats rotated. Vera plays without the search.

Usage: python -m benchmarks.characters [GAMES] [ID...]

To stop is to knock or, where a pass is final, to stand before anyone has shown 31.
"""

import sys
from collections import defaultdict
from statistics import fmean

from thirtyone import Game
from thirtyone.bots.builtin import table_bot
from thirtyone.bots.characters import CHARACTERS
from thirtyone.engine.rules import PRESETS
from thirtyone.engine.scoring import score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import PASS, TAKE, Action

SEED = 20270101
FIGURES = {
    "wins": "per cent of games won",
    "misses": "per cent of face-up cards turned down, of those that would add 3 or more to the hand",
    "31s": "per cent of rounds that end with their 31",
    "stop lap": "the lap in which they stop",
    "stop value": "the value on which they stop",
    "feeds": "per cent of the cards that they lay down which the next player takes at once",
    "aces": "per cent of turns with an ace face up in which they take it, if it is of no suit that they hold twice",
    "gain": "what a face-up card that they take adds to their hand",
}


def taken_by(move, view):
    if move is TAKE or move.action is Action.SWAP_ALL:
        return view.face_up
    return (move.take,) if move.take else ()


def best_gain(view):
    hands = ([*(each for each in view.hand if each != give), take] for give in view.hand for take in view.face_up)
    return (
        max(score_hand(tuple(sorted(hand, key=lambda card: card.number)), view.rules).value for hand in hands)
        - view.score.value
    )


def note_turn(samples, view, move):
    taken, suits = taken_by(move, view), [card[1] for card in view.hand]
    if view.last_turns:
        return
    if best_gain(view) >= 3:
        samples["misses"].append(100 * (not taken))
    if aces := {card for card in view.face_up if card[0] == "A" and suits.count(card[1]) < 2}:
        samples["aces"].append(100 * bool(aces.intersection(taken)))
    if move.knocks or (move is PASS and view.rules.passing == "final"):
        samples["stop lap"].append(view.lap)
        samples["stop value"].append(view.score.value)


def play(samples, bot, rules, players, number):
    seat, seed = number % players, SEED + number // players
    game = Game(rules, [str(each) for each in range(players)], seed)
    bots = [table_bot(bot if each == seat else "steady", seed, search=False) for each in range(players)]
    laid, before, rounds = None, None, 0
    while game.turn is not None and seat not in (view := game.view(game.turn)).out:
        move = bots[view.seat](view)
        if view.phase is Phase.TURN:
            if view.seat == seat:
                note_turn(samples, view, move)
                before = view.score.value if taken_by(move, view) and not view.last_turns else None
            elif laid:
                samples["feeds"].append(100 * (laid in taken_by(move, view)))
            laid = None
        game.play(move)
        if len(game.results) > rounds:
            samples["31s"].append(100 * (seat in game.results[-1].holders))
            laid, before, rounds = None, None, len(game.results)
        elif view.seat == seat and move is not TAKE:
            laid = move.give
            if before is not None:
                samples["gain"].append(game.view(seat).score.value - before)
            before = None
    samples["wins"].append(100 * (game.winner == seat))


def measure(bot, rules, players, games):
    samples = defaultdict(list)
    for number in range(games):
        play(samples, bot, rules, players, number)
    return {figure: fmean(values) for figure, values in samples.items()}


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 400
    print(*(f"{figure}: {meaning}" for figure, meaning in FIGURES.items()), sep="\n")
    for bot in sys.argv[2:] or ("steady", *CHARACTERS):
        print(f"\n{bot:16}", *(f"{figure:>10}" for figure in FIGURES))
        for players in (2, 4):
            rows = {name: measure(bot, rules, players, games) for name, rules in PRESETS.items()}
            rows["mean"] = {figure: fmean(row.get(figure, float("nan")) for row in rows.values()) for figure in FIGURES}
            for name, row in rows.items():
                print(
                    f"{name:14}{players:2}",
                    *(f"{row.get(figure, float('nan')):10.1f}" for figure in FIGURES),
                    flush=True,
                )
