"""Reads the opponent's hand in a widow duel, by asking the net what it would have played with each possible one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.expert.compiled.hidden_hands import CANDIDATES, list_hands
from thirtyone.expert.compiled.net import NetBuffers, new_net_buffers, prepare_options, rank_option
from thirtyone.expert.counting import ruled_out
from thirtyone.expert.move_log import DID, KEPT_HAND, MOVED, SEAT, TOOK_BLIND, WIDOW, this_round
from thirtyone.expert.net import Net
from thirtyone.expert.notes import COLUMNS, LIVES, note_move, note_swap
from thirtyone.expert.options import HAND, MOVE
from thirtyone.expert.position import PackedPosition
from thirtyone.kernel.compiling import compiled
from thirtyone.kernel.layout import Array
from thirtyone.policies.packed import (
    NOBODY,
    OPENING,
    PASS,
    SWAP_ALL,
    TURN,
    PackedView,
    hand_allows_knock,
    points,
    turn_allows_knock,
)
from thirtyone.policies.primitives import count, hand_value, highest, lowest

DECISIONS_READ = 5
# A move that is this many lives worse than another is taken to be e times less likely. Any move has FLOOR at least.
TEMPERATURE, FLOOR = 0.045, 0.003
# To save time, a hand with less than this share of the top weight is not put to the net, and gets a usual likelihood.
NEGLIGIBLE, USUAL_LIKELIHOOD = 0.04, 0.3
# A hand of which nothing is known is read from a sample, as there are some 15,000.
SAMPLE = 300
KINDS = 4 * 12  # of card, by suit and points


class TellBuffers(NamedTuple):
    net_buffers: NetBuffers
    notes: Array  # as they were at the decision being read
    hands: Array
    weights: Array
    likelihoods: Array  # by the kinds of the hidden cards


class EarlierTurn(NamedTuple):
    """One of the opponent's decisions in this round."""

    move: int
    widow: int  # empty at the opening
    changed: int  # the cards that have gone into or out of their hand since
    known: int
    known_of_reader: int
    turns: int
    passes: int


def new_tell_buffers(nets: Sequence[Net]) -> TellBuffers:
    notes, hands = np.zeros((MAX_PLAYERS, COLUMNS), np.int64), np.zeros(CANDIDATES, np.int64)
    return TellBuffers(new_net_buffers(nets), notes, hands, np.zeros(CANDIDATES), np.zeros(KINDS * KINDS))


@compiled
def read_hand(tells: TellBuffers, net: Net, position: PackedPosition, seed: Any) -> int:
    """List the hands that the opponent may hold, with their weights, and return how many they are."""
    view, log, them, notes = position.visible, position.log, position.opponents[0], tells.notes
    size = list_hands(view, view.known[0], seed, tells.hands[: CANDIDATES if view.known[0] else SAMPLE])
    start, changed, decisions_left = this_round(log, len(log)), 0, 0
    for at in range(size):
        tells.weights[at] = 1
    for seat in range(len(position.notes)):
        for column in range(COLUMNS):
            notes[seat, column] = position.notes[seat, column] if column >= LIVES else 0
    for at in range(start, len(log)):
        if log[at, SEAT] == them:
            changed, decisions_left = changed ^ log[at, MOVED], decisions_left + 1
    known = known_of_reader = turns = passes = 0
    for at in range(start, len(log) if size > 1 else 0):
        seat, move, widow, moved = log[at, SEAT], log[at, DID], log[at, WIDOW], log[at, MOVED]
        opening = move in (KEPT_HAND, TOOK_BLIND)
        decisions_left -= seat == them
        if seat == them and decisions_left < DECISIONS_READ and move != TOOK_BLIND:
            turn = EarlierTurn(PASS if opening else move, widow, changed, known, known_of_reader, turns, passes)
            _weigh(tells, net, position, turn, size)
        if opening:
            note_move(notes[seat], PASS if move == KEPT_HAND else SWAP_ALL, True, 0, view.rules.scoring, True)
            continue
        note_move(notes[seat], move, False, widow, view.rules.scoring, True)
        note_swap(notes[seat], moved, passes == 1)
        turns, passes = turns + 1, 1 - passes if move == PASS else 0
        if seat == them:
            changed, known = changed ^ moved, known & ~moved | moved & widow
        else:
            known_of_reader = known_of_reader & ~moved | moved & widow
    return size


@compiled
def _weigh(tells: TellBuffers, net: Net, position: PackedPosition, turn: EarlierTurn, size: int) -> None:
    """Multiply each hand's weight by the likelihood of the move that was made."""
    view, weights, likelihoods, top = position.visible, tells.weights, tells.likelihoods, 0.0
    for at in range(size):
        top = max(top, weights[at])
    for kinds in range(len(likelihoods)):
        likelihoods[kinds] = 0
    for at in range(size):
        hand, hidden = tells.hands[at] ^ turn.changed, tells.hands[at] ^ view.known[0]
        if hand_value(view.rules.scoring, hand) >= 31:
            weights[at] = 0
        elif weights[at] < NEGLIGIBLE * top:
            weights[at] *= USUAL_LIKELIHOOD
        else:
            # Cards of one suit that count ten are all but the same, unless three of a kind scores.
            kinds = _kind(lowest(hidden)) * KINDS + _kind(highest(hidden))
            if not likelihoods[kinds] or count(hidden) == 3 or view.rules.three_of_a_kind:
                theirs = _their_position(position, tells.notes, turn, hand)
                likelihoods[kinds] = FLOOR + _likelihood(net, tells.net_buffers, theirs, turn.move)
            weights[at] *= likelihoods[kinds]


@compiled
def _kind(card: int) -> int:
    return 4 * points(card) + (card & 3)


@compiled
def _likelihood(net: Net, buffers: NetBuffers, position: PackedPosition, move: int) -> float:
    """Return how likely a good player is to make `move`. It stops as soon as another proves far better."""
    size, played, richest, most = prepare_options(net, buffers, position), -1, 0, 0.0
    for option in range(size):
        hand = buffers.options[option, HAND]
        value = hand_value(position.visible.rules.scoring, hand) if hand else 0.0
        played = option if buffers.options[option, MOVE] == move else played
        richest, most = (option, value) if value >= most else (richest, most)
    # A move that counting rules out is no rival, however the net values it. A player may still make one.
    no_rivals = ruled_out(position, buffers.options, size) | 1 << played
    own, odds_against = rank_option(net, buffers, position, played), 0.0
    for step in range(size):
        # The option that keeps the most is the likeliest to be far better, so it comes first.
        option = (richest + size - step) % size
        if not no_rivals >> option & 1 and odds_against * FLOOR < 0.3:
            odds_against += np.exp((rank_option(net, buffers, position, option) - own) / TEMPERATURE)
    return 1 / (1 + odds_against)


@compiled
def _their_position(position: PackedPosition, notes: Array, turn: EarlierTurn, hand: int) -> PackedPosition:
    now, reader = position.visible, position.seat
    in_play = now.unseen | now.hand | now.face_up | now.known[0]
    may_knock = turn.widow != 0 and turn_allows_knock(now.rules, turn.turns, 2) and hand_allows_knock(now.rules, hand)
    view = PackedView(
        phase=TURN if turn.widow else OPENING,
        hand=hand,
        face_up=turn.widow,
        unseen=in_play & ~(hand | turn.widow | turn.known_of_reader),
        must_keep=0,
        may_knock=may_knock,
        may_swap=True,
        last_turn=False,
        players=2,
        movers=1,
        known=(turn.known_of_reader, 0, 0, 0, 0, 0, 0, 0),
        knocker=NOBODY,
        swapped_all=0,
        turns=turn.turns,
        rules=now.rules,
    )
    return PackedPosition(
        visible=view,
        seat=position.opponents[0],
        opponents=(reader, reader, reader, reader, reader, reader, reader, reader),
        shown=turn.known,
        passes=turn.passes,
        stock=position.stock,
        forgetful=False,
        notes=notes,
        log=position.log,
    )
