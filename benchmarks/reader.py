"""A bot for two-player `widow` that reads the expert's hand from its moves, and solves the nine cards.

It shares no code with the expert's own reading and solver, and uses only the public API, with one exception.
`chances` asks the net about a thousand hands for each move, which would take a day for one match. `fast_chances` gives
the same numbers from the kernel, which `check_fast_chances` confirms before each match.
"""

from functools import cache
from itertools import combinations, permutations

import numpy as np

from benchmarks.reader_kernel import TEMPERATURE, fast_chances
from thirtyone import Game, Move, Rules, score
from thirtyone.bots import get_bot
from thirtyone.expert import opinions
from thirtyone.expert.net import read_weights

RULES = Rules.preset("widow")
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
# Any move has at least this chance. A hand with less than this share of the top weight is dropped.
FLOOR, NEGLIGIBLE = 0.003, 0.0002
GUESSES, PLIES = 48, 12
SOLVER_SHARE = (0.85, 0.85, 0.7)  # by the number of hidden cards; with three, the net plays alone

# The nine cards are numbered: the reader's hand, the widow, the opponent's hand. A layout is two hands, mover first.
HANDS = list(map(frozenset, combinations(range(9), 3)))
LAYOUTS = [(mover, other) for mover in range(84) for other in range(84) if not HANDS[mover] & HANDS[other]]
NUMBERS = {layout: number for number, layout in enumerate(LAYOUTS)}
MOVER, OTHER = np.array(LAYOUTS).T
PASSED = np.array([NUMBERS[other, mover] for mover, other in LAYOUTS])
SWAPPED = np.array(
    [
        [
            NUMBERS[other, new]
            for new in range(84)
            if (other, new) in NUMBERS and len(HANDS[new] & HANDS[mover]) in (0, 2)
        ]
        for mover, other in LAYOUTS
    ]
).T
PLACES = np.array(list(map(sorted, HANDS))).T


@cache
def values():
    table = np.zeros((52, 52, 52), np.int8)
    for hand in combinations(range(52), 3):
        table[tuple(zip(*permutations(hand), strict=True))] = score([DECK[card] for card in hand], RULES).value
    return table


def chances(view, move, hands, weights):
    """Return, for each hand that the player to move may hold, the chance that they make `move`.

    It is a softmax of the net's values. Judging a move only by its distance from the best one would favour bad hands,
    with which all moves are alike.
    """
    found = []
    for hand in hands:
        theirs = Game.from_view(view, 0, hands={view.turn: hand}).view(view.turn)
        judged = opinions(theirs, search=False, weights=weights)
        worths = {each.move: each.worth + each.haste for each in judged if each.move == move or not each.ruled_out}
        found.append(1 / sum(np.exp((worth - worths[move]) / TEMPERATURE) for worth in worths.values()))
    return found


def check_fast_chances():
    game, bot = Game(RULES, ["Ann", "Bo"], seed=3), get_bot("expert-net")
    while game.turn is not None:
        view, move = game.view(1 - game.turn), bot(game.view(game.turn))
        guesses = [game, *(Game.from_view(view, seed) for seed in range(5))]
        hands = [theirs.hand for guess in guesses if move in (theirs := guess.view(game.turn)).legal_moves]
        np.testing.assert_allclose(fast_chances(view, move, hands, None), chances(view, move, hands, None), atol=1e-6)
        game.play(move)


def solve(view, guesses):
    """Return the value of each legal move in lives, as the mean over guesses at the opponent's hand."""
    cards = np.array([[DECK.index(card) for card in (*view.hand, *view.widow, *guess)] for guess in guesses]).T
    hands = values()[tuple(cards[PLACES])]
    own, other = hands[MOVER], hands[OTHER]
    reply = np.maximum(other, other[SWAPPED[:, PASSED]].max(axis=0))
    # Values are in half lives, for the mover. A knock that fails costs a second life, if there is one to lose.
    showdowns, knocks = [], []
    for lives, their_lives in permutations((view.lives[view.seat], view.lives[1 - view.seat])):
        # In a tie both pay, which puts out a player on the bus.
        tie, extra = 2 * ((lives > 0) - (their_lives > 0)), 2 * (lives > 1)
        showdowns.append(np.select([own > other, own < other], [2, -2], tie).astype(np.int8))
        cases = [own > reply, reply == 31, own < reply]
        knocks.append(np.select(cases, [2, -2, -2 - extra], tie or -extra).astype(np.int8))
    turns_left = 2 * RULES.lap_limit - view.turns - 1
    plies = min(PLIES - 1, turns_left)
    showdown = showdowns[(plies + 1) % 2]
    fresh = after_pass = np.where((other == 31) | (plies == turns_left), showdown, showdown // 2)
    for ply in range(plies, 0, -1):
        best, showdown = np.maximum(-fresh[SWAPPED].min(axis=0), knocks[ply % 2]), showdowns[ply % 2]
        fresh, after_pass = (
            np.where(other == 31, showdown, np.maximum(best, -after_pass[PASSED])),
            np.maximum(best, showdown),
        )
    found, table = {}, (*view.hand, *view.widow)
    for move in view.legal_moves:
        hand = view.widow if move == "swap all" else {*view.hand, move.take} - {move.give, None}
        layout = NUMBERS[HANDS.index({6, 7, 8}), HANDS.index(set(map(table.index, hand)))]
        if move == "knock" or (move == "pass" and view.passes):
            found[move] = (knocks if move == "knock" else showdowns)[0][PASSED[layout]].mean() / 2
        else:
            found[move] = -(after_pass if move == "pass" else fresh)[layout].mean() / 2
    return found


class Reader:
    """Plays one game. It must be shown its own View before each move of either player, with that move."""

    def __init__(self, folder, seed):
        self._weights = folder and read_weights(folder)
        self._rng, self._round, self._turns = np.random.default_rng(seed), None, []

    def watch(self, view, move):
        if len(view.results) != self._round:
            self._round, self._turns = len(view.results), []
        if view.turn != view.seat and not (view.phase == "opening" and move == "swap all"):
            self._turns.append((view, Move(move), {}))

    def __call__(self, view):
        judged, known = opinions(view, search=False, weights=self._weights), view.known[1 - view.seat]
        if view.knocker is not None or (judged[0].hand and score(judged[0].hand, RULES).value == 31):
            return judged[0].move
        if not known:
            return max(judged, key=lambda each: each.worth).move
        seen = {*view.hand, *view.widow, *known}
        hands = [frozenset((*known, *rest)) for rest in combinations(sorted(set(DECK) - seen), 3 - len(known))]
        changes = [changed_since(earlier, view) for earlier, _, _ in self._turns]
        for changed in {frozenset(), *changes}:
            hands = [hand for hand in hands if not is_31(hand ^ changed)]
        weights = np.ones(len(hands))
        for turn, changed in zip(self._turns, changes, strict=True):
            weights *= self._likelihoods(*turn, [hand ^ changed for hand in hands])
            kept = np.flatnonzero(weights > NEGLIGIBLE * weights.max())
            hands, weights = [hands[at] for at in kept], weights[kept]
        guesses = [sorted(hands[at]) for at in self._rng.choice(len(hands), GUESSES, p=weights / weights.sum())]
        solved, share = solve(view, guesses), SOLVER_SHARE[3 - len(known)]
        return max(judged, key=lambda each: share * solved[each.move] + (1 - share) * each.worth).move

    def _likelihoods(self, view, move, answers, hands):
        if new := [hand for hand in hands if hand not in answers]:
            answers |= zip(new, fast_chances(view, move, new, self._weights), strict=True)
        return np.array(list(map(answers.get, hands))) + FLOOR


def changed_since(earlier, view):
    """Return the cards that have gone into or out of the opponent's hand."""
    changed = frozenset()
    for event in view.events[len(earlier.events) :]:
        if event.seat != view.seat and event.taken:
            changed ^= {*event.laid, *event.taken}
    return changed


@cache
def is_31(hand):
    return score(sorted(hand), RULES).value == 31
