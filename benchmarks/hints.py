"""Prints hints as a card player would see them, for a reader to judge.

Run: python -m benchmarks.hints PRESET [-n 100] [--seed 0]

One seat follows the hints at tables of 2 to 5, against mixed opponents. A few rounds of each game are shown, so that
the sample has many tables. A stall is a swap that gains no points, where a pass would have ended the round.
"""

import argparse
import random
from copy import copy
from itertools import count, islice
from statistics import median

from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots.builtin import table_bot
from thirtyone.coach.advice import advise
from thirtyone.engine.rules import PRESETS

OPPONENTS = ("expert", "steady", "beginner", "greedy:25", "greedy:28")
ROUNDS_SHOWN = 0.3
COMMON = (
    "Three cards each. Cards of one suit add up: ace 11, pictures 10. The lowest hand loses a life, and the last "
    "player in wins. Cards that a player took face up are known to everyone."
)
PILE = (
    "52 cards. Draw from the stock or take the top discard, then discard; or knock, and the others get one last turn. "
    "A knocker who is lowest pays two. 31 ends the round at once, and everyone else pays."
)
WIDOW = (
    "Swap one card or all three with the three face-up cards (the widow), or pass. The opener may first take it unseen."
)
RULES = {
    "draw": PILE,
    "scat": f"{PILE} The card just taken may not be discarded. With no lives left, a player is in until the next loss.",
    "widow": f"52 cards. {WIDOW} Or knock, and the others get one last turn; a knocker who is lowest pays two. If all "
    "pass in a row, the hands are shown. 31 ends the round at once, and everyone else pays. Two cards of a suit count "
    "even if the third is higher. With no lives left, a player is in until the next loss.",
    "schwimmen": f"32 cards, seven to ace. {WIDOW} Or knock, at no extra risk, and the others get one last turn. If "
    "all pass in a row, a new widow is dealt. Three of a kind is 30½. 31 ends the round, and the lowest pays; three "
    "aces (32) make everyone pay. With no lives left, a player is in until the next loss.",
    "eenendertigen": f"32 cards, seven to ace. {WIDOW} Nobody knocks. Whoever passes or swaps all three stands, and "
    "has no more turns. When only one player is left, they get one last turn. Three of a kind is 30½. After a 31 the "
    "others get a last turn, and the lowest pays. With no lives left, a player is in until the next loss.",
}
DEEDS = {
    "draw": "drew",
    "take": "took {taken}",
    "discard": "discarded {laid}",
    "keep": "kept the dealt hand",
    "swap_blind": "took the widow unseen",
    "swap": "swapped {laid} for {taken}",
    "swap_all": "swapped {laid} for {taken}",
    "pass": "passed",
    "knock": "knocked",
    "show": "showed {laid}",
    "new_widow": "a new widow came",
    "reshuffle": "the discards were reshuffled",
}


def followed(preset, seed):
    """Yield the game before each move of seat 0 in the rounds that are shown, with its hint."""
    for number in count():
        rng = random.Random(f"{preset} {seed} {number}")
        game = Game(Rules.preset(preset), NAMES[: rng.randint(2, 5)], rng.getrandbits(63))
        bots = [table_bot(rng.choice(OPPONENTS), rng.getrandbits(31), search=False) for _ in game.players]
        shown = [rng.random() < ROUNDS_SHOWN for _ in range(100)]
        while game.turn is not None and 0 not in (view := game.view(game.turn)).out:
            if game.turn:
                game.play(bots[game.turn](view))
                continue
            advice = advise(view)
            if shown[len(game.results) % len(shown)]:
                yield game, advice
            game.play(advice.choices[0].move)


def stalls(game, move):
    view = game.view(game.turn)
    if not (view.widow and move.startswith("swap") and "pass" in view.legal_moves) or view.last_turns:
        return False
    passed, swapped = copy(game), copy(game)
    passed.play("pass")
    swapped.play(move)
    ended = [len(each.results) > len(game.results) for each in (passed, swapped)]
    return ended == [True, False] and swapped.view(view.seat).score.value <= view.score.value


def faces(cards):
    return " ".join(card.face for card in sorted(cards, key=lambda card: (card.suit, -card.rank)))


def since_last_turn(view):
    events = view.round_events[1:]
    own = [at for at, event in enumerate(events[: len(events) - bool(view.picked)]) if event.seat == view.seat]
    for event in events[own[-1] if own else 0 :]:
        name = "" if event.seat is None else "you " if event.seat == view.seat else f"{view.players[event.seat]} "
        yield name + DEEDS[event.kind].format(laid=faces(event.laid), taken=faces(event.taken))


def described(view):
    others = []
    for seat in view.playing[1:]:
        notes = [f"lives {view.lives[seat]}"]
        notes += [f"holds {faces(view.known[seat])}"] if view.known[seat] else []
        notes += ["has knocked" if seat == view.knocker else "has no more turns"] if seat in view.standing else []
        others.append(f"{view.players[seat]} ({', '.join(notes)})")
    hand = faces(view.hand) + (
        f" = {view.score.value:g}" if view.score else f", with {view.picked.face} just picked up"
    )
    table = "" if view.picked else f" Face up: {faces(view.face_up) or 'nothing yet'}."
    return [
        f"Lap {view.lap}{', your last turn' * view.last_turns}. Lives: {view.lives[0]}. Next: {', '.join(others)}.",
        f"Play: {'; '.join(since_last_turn(view)) or 'you start'}.",
        f"Hand: {hand}.{table}",
    ]


def main(preset, hints, seed):
    print(f"{preset}: {COMMON} {RULES[preset]}")
    lengths, stalled = [], 0
    for number, (game, advice) in enumerate(islice(followed(preset, seed), hints), start=1):
        print(f"\n{number}.", "\n   ".join([*described(game.view(0)), f"HINT: {advice.summary!s}"]))
        lengths.append(len(str(advice.summary).split()))
        stalled += stalls(game, advice.choices[0].move)
    print(f"\nWords: median {median(lengths):g}, longest {max(lengths)}. Stalls: {stalled / hints:.1%}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("preset", choices=PRESETS)
    parser.add_argument("-n", type=int, default=100, help="how many hints to print")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    main(asked.preset, asked.n, asked.seed)
