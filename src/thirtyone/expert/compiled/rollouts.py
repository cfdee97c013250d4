"""Searches a widow game by playing each option out against hands that the opponents may hold.

It is given only a PackedPosition. The games that it plays, called worlds, are dealt from that.
"""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.expert import move_log
from thirtyone.expert.compiled.hidden_hands import CANDIDATES, draw_hand, weigh_hands
from thirtyone.expert.compiled.memory import full_lives
from thirtyone.expert.equity import chance, one_life, worth_of
from thirtyone.expert.inputs import MAX_OPTIONS
from thirtyone.expert.notes import LIVES, ROUNDS
from thirtyone.expert.options import impatience
from thirtyone.expert.position import PackedPosition
from thirtyone.kernel.compiling import compiled
from thirtyone.kernel.layout import Array, PackedGame, new_games
from thirtyone.kernel.play import NOT_ENDED, make_move
from thirtyone.kernel.settlement import seat_players, settle
from thirtyone.kernel.shuffle import begin_shuffle, branch, random_int
from thirtyone.kernel.view import pack_view
from thirtyone.policies.choose import GREEDY, STEADY
from thirtyone.policies.greedy import greedy
from thirtyone.policies.packed import NOBODY, TURN
from thirtyone.policies.packed_rules import NEW_WIDOW, PackedRules
from thirtyone.policies.primitives import count, lowest
from thirtyone.policies.steady import steady

FIRST_WORLDS, STAGES = 48, 3  # each stage doubles the worlds, and drops the options that are clearly worse
LAPS_AHEAD = 6
TRUST = 0.85  # the search's share in the verdict, against opponents who can be foreseen
MIN_TRUST = 0.2  # its share against those who cannot, whom the net reads better than the search's simple bots do
DOUBT = 3  # the share falls this much faster than the opponents' unpredictability rises
HOPELESS = 0.7  # an option that the net puts this far behind is not searched
OWN_KNOCK = 30  # the searcher plays on as `greedy`, which does as well here as `steady` and is faster


class RolloutBuffers(NamedTuple):
    world: Array  # one game, in which the searcher has seat 0
    habits: Array
    hands: Array
    sums: Array
    sizes: Array
    dealt: Array
    worths: Array  # for each option, in each world
    lives: Array  # of each seat of the world


def new_rollout_buffers(rules: PackedRules) -> RolloutBuffers:
    return RolloutBuffers(
        world=new_games(rules, MAX_PLAYERS),
        habits=np.zeros((MAX_PLAYERS, move_log.HABIT_COLUMNS), np.int64),
        hands=np.zeros((MAX_PLAYERS, CANDIDATES), np.int64),
        sums=np.zeros((MAX_PLAYERS, CANDIDATES)),
        sizes=np.zeros(MAX_PLAYERS, np.int64),
        dealt=np.zeros(MAX_PLAYERS, np.int64),
        worths=np.zeros((MAX_OPTIONS, FIRST_WORLDS << STAGES - 1)),
        lives=np.zeros(MAX_PLAYERS, np.int64),
    )


@compiled
def roll_out(buffers: RolloutBuffers, position: PackedPosition, moves: Array, ranks: Array, seed: Any) -> int:
    """Return the index of the best of `moves`, whose values by the net are `ranks`. The habits must have been read."""
    view, lives = position.visible, buffers.lives[: position.visible.players]
    world, best, running, played = buffers.world[0], 0, 0, 0
    for option in range(len(moves)):
        best = option if ranks[option] > ranks[best] else best
    for option in range(len(moves)):
        running |= (ranks[option] > ranks[best] - HOPELESS) << option
    if count(running) == 1:
        return best
    world.seats = view.players
    world.rules.lap_limit = min(view.rules.lap_limit, view.turns // view.players + LAPS_AHEAD)
    for seat in range(view.players):
        lives[seat] = position.notes[position.opponents[seat - 1] if seat else position.seat, LIVES]
    now, unit = chance(lives, 0), one_life(lives, 0)
    share = max(MIN_TRUST, TRUST * (1 - DOUBT * _study_opponents(buffers, position, seed)))
    for stage in range(STAGES):
        for number in range(played, FIRST_WORLDS << stage if count(running) > 1 else 0):
            _deal_world(buffers, position, branch(seed, number))
            for option in range(len(moves)):
                if running >> option & 1:
                    worth = worth_of(_play_out(buffers, position, moves[option]) - now, unit)
                    worth += impatience(view, moves[option])
                    buffers.worths[option, number] = share * worth + (1 - share) * ranks[option]
        played = FIRST_WORLDS << stage
        best, running = _drop_worse(buffers, running, played)
    return best


@compiled
def _study_opponents(buffers: RolloutBuffers, position: PackedPosition, seed: Any) -> float:
    """Weigh the opponents' possible hands, and return their mean unpredictability."""
    view, log, odd = position.visible, position.log, 0.0
    for place in range(view.players - 1):
        seat, known = position.opponents[place], view.known[place]
        habit, hands, sums = buffers.habits[seat], buffers.hands[place], buffers.sums[place]
        buffers.sizes[place] = weigh_hands(view, log, len(log), seat, known, habit, seed, hands, sums)
        odd += min(move_log.unpredictability(habit), 1.0) / (view.players - 1)
    return odd


@compiled
def _deal_world(buffers: RolloutBuffers, position: PackedPosition, seed: Any) -> None:
    """Deal each opponent a hand, and choose its policy."""
    view = position.visible
    world, free, others = buffers.world[0], view.unseen, view.players - 1
    for step in range(others):
        # Whoever is dealt first has the most choice, so they take turns at it.
        place = (step + random_int(seed, 0)) % others
        own_seed, habit = branch(seed, 1 + place), buffers.habits[position.opponents[place]]
        hand = draw_hand(
            buffers.hands[place], buffers.sums[place], buffers.sizes[place], view.known[place], free, own_seed
        )
        buffers.dealt[place + 1], free = hand, free & ~hand
        low, high = move_log.knock_range(habit)
        world.knock_at[place + 1] = low + random_int(own_seed, 20) % (high - low + 1)
        world.policy[place + 1] = (
            STEADY if random_int(own_seed, 21) / 2**31 < 2 * move_log.unpredictability(habit) else GREEDY
        )
    buffers.dealt[0], world.seed = free, seed
    world.policy[0], world.knock_at[0] = GREEDY, OWN_KNOCK


@compiled
def _play_out(buffers: RolloutBuffers, position: PackedPosition, move: int) -> float:
    """Play the round out from `move`, and return the chance of winning that it leaves."""
    world, lives = buffers.world[0], buffers.lives[: position.visible.players]
    _reset_world(world, position, buffers.dealt)
    ending = make_move(world, move)
    while ending == NOT_ENDED:
        # Packing in each branch lets the compiler drop the parts of the view that `greedy` does not read.
        if world.policy[world.turn] == GREEDY:
            move = greedy(pack_view(world), world.knock_at[world.turn])
        else:
            move = steady(pack_view(world))
        ending = make_move(world, move)
    settle(world, ending)
    for seat in range(len(lives)):
        lives[seat] = full_lives(world, seat)
    return chance(lives, 0)


@compiled
def _reset_world(world: PackedGame, position: PackedPosition, dealt: Array) -> None:
    """Put the world in the position. `dealt` has the stock, then the opponents' hands."""
    view, notes = position.visible, position.notes
    seat_players(world, (1 << view.players) - 1)
    world.hands[0], world.known[0] = view.hand, position.shown
    world.lives[0] = notes[position.seat, LIVES] - world.rules.on_the_bus
    for place in range(view.players - 1):
        world.hands[place + 1], world.known[place + 1] = dealt[place + 1], view.known[place]
        world.lives[place + 1] = notes[position.opponents[place], LIVES] - world.rules.on_the_bus
    world.phase, world.turn, world.dealer, world.face_up = TURN, 0, 0, view.face_up
    world.knocker = NOBODY if view.knocker == NOBODY else view.knocker + 1
    world.standing, world.last_turns = (1 << view.players) - (2 << view.movers), view.last_turn
    world.swapped_all = view.swapped_all << 1 | (not view.may_swap)
    world.rounds = notes[position.seat, ROUNDS]
    world.turns, world.passes, world.discarded = view.turns, position.passes, 0
    stock = dealt[0] if view.rules.all_pass == NEW_WIDOW or view.rules.low_widow else 0
    begin_shuffle(world, count(stock), 0, 0)
    for place in range(world.size):
        world.cards[place] = lowest(stock)
        stock &= stock - 1


@compiled
def _drop_worse(buffers: RolloutBuffers, running: int, played: int) -> tuple[int, int]:
    """Return the best option, and the set of those that are within two standard errors of it."""
    worths, best, top = buffers.worths, 0, -1e9
    for option in range(len(worths)):
        total = 0.0
        for number in range(played if running >> option & 1 else 0):
            total += worths[option, number]
        if running >> option & 1 and total > top:
            best, top = option, total
    for option in range(len(worths)):
        total, squares = 0.0, 0.0
        for number in range(played if running >> option & 1 else 0):
            gap = worths[best, number] - worths[option, number]
            total, squares = total + gap, squares + gap * gap
        # The 1 stands for a surprise that has not been seen yet.
        if total * total > 4 * (squares - total * total / played + 1):
            running &= ~(1 << option)
    return best, running
