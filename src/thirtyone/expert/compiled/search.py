"""Searches a widow game by playing each option out against hands that the opponents may hold.

It is given only a Position. The games that it plays, called worlds, are dealt from that.
"""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.expert import move_log
from thirtyone.expert.compiled.hidden_hands import CANDIDATES, draw_hand, weigh_hands
from thirtyone.expert.compiled.memory import full_lives
from thirtyone.expert.equity import EDGE, round_worth, strength
from thirtyone.expert.inputs import MOST_OPTIONS
from thirtyone.expert.notes import LIVES
from thirtyone.expert.options import impatience
from thirtyone.expert.position import Position
from thirtyone.kernel.compiling import compiled, entry
from thirtyone.kernel.layout import Array, PackedGame, new_games
from thirtyone.kernel.play import GOES_ON, NEW_WIDOW, make_move
from thirtyone.kernel.settlement import seat_players, settle
from thirtyone.kernel.shuffle import begin_shuffle, branch, luck
from thirtyone.kernel.view import pack_view
from thirtyone.policies.choose import GREEDY, STEADY
from thirtyone.policies.greedy import greedy
from thirtyone.policies.packed import NOBODY, TURN
from thirtyone.policies.packed_rules import PackedRules
from thirtyone.policies.primitives import count, lowest
from thirtyone.policies.steady import steady

FIRST_WORLDS, STAGES = 48, 3  # each stage doubles the worlds, and drops the options that are clearly worse
LAPS_AHEAD = 6
TRUST = 0.85  # the search's share in the verdict, against opponents who can be foreseen
HOPELESS = 0.7  # an option that the net puts this far behind is not searched
OWN_KNOCK = 30  # the searcher plays on as `greedy`, which does as well here as `steady` and is faster
# The verdict on an option holds how far it falls behind the best, whether chance may explain that,
# and the search's share in it, with how often the searcher paid.
BEHIND, CLOSE, SHARE, PAID = range(4)


class SearchBuffers(NamedTuple):
    """The arrays that a search writes to. They are made beforehand, because the kernel cannot allocate."""

    world: Array  # one game, in which the searcher has seat 0
    habits: Array
    hands: Array
    sums: Array
    sizes: Array
    dealt: Array
    worths: Array  # for each option, in each world
    verdicts: Array


def new_search_buffers(rules: PackedRules) -> SearchBuffers:
    return SearchBuffers(
        world=new_games(rules, MAX_PLAYERS),
        habits=np.zeros((MAX_PLAYERS, move_log.HABIT_COLUMNS), np.int64),
        hands=np.zeros((MAX_PLAYERS, CANDIDATES), np.int64),
        sums=np.zeros((MAX_PLAYERS, CANDIDATES)),
        sizes=np.zeros(MAX_PLAYERS, np.int64),
        dealt=np.zeros(MAX_PLAYERS, np.int64),
        worths=np.zeros((MOST_OPTIONS, FIRST_WORLDS << STAGES - 1)),
        verdicts=np.zeros((MOST_OPTIONS, 4)),
    )


def verdicts(position: Position, moves: list[int], ranks: list[float]) -> tuple[int, list[list[float]]]:
    """Search a position that was packed from a View, and give the best move's place and each move's verdict."""
    search = new_search_buffers(position.visible.rules)
    notes, log = (
        np.array(position.notes, np.int64),
        np.array(position.log, np.int64).reshape(-1, move_log.ENTRY_COLUMNS),
    )
    best = look_ahead(search, position._replace(notes=notes, log=log), np.array(moves, np.int64), np.array(ranks))
    return best, search.verdicts[: len(moves)].tolist()


@entry
def look_ahead(search: SearchBuffers, position: Position, moves: Array, ranks: Array) -> int:
    """Fill in `search.verdicts`, and give the place of the best of `moves`, which the net has given `ranks`."""
    view = position.visible
    world, seed, verdicts = search.world[0], branch(view.hand, view.face_up + view.turns), search.verdicts
    world.seats = view.players
    world.rules.lap_limit = min(view.rules.lap_limit, view.turns // view.players + LAPS_AHEAD)
    share = TRUST * (1 - _study_opponents(search, position, seed))
    best, running, played = 0, 0, 0
    for option in range(len(moves)):
        best = option if ranks[option] > ranks[best] else best
    for option in range(len(moves)):
        running |= (ranks[option] > ranks[best] - HOPELESS) << option
        verdicts[option, BEHIND] = ranks[best] - ranks[option]
        verdicts[option, SHARE] = verdicts[option, PAID] = 0
    for stage in range(STAGES):
        if count(running) == 1:
            break
        for number in range(played, FIRST_WORLDS << stage):
            _deal_world(search, position, branch(seed, number))
            for option in range(len(moves)):
                if running >> option & 1:
                    worth = _play_out(search, position, moves[option]) + impatience(view, moves[option])
                    search.worths[option, number] = share * worth + (1 - share) * ranks[option]
                    verdicts[option, PAID] += ((world.charges[0] > 0) - verdicts[option, PAID]) / (number + 1)
                    verdicts[option, SHARE] = share
        played = FIRST_WORLDS << stage
        best, running = _drop_worse(search, running, played)
    for option in range(len(moves)):
        verdicts[option, CLOSE] = running >> option & 1
    return best


@compiled
def _study_opponents(search: SearchBuffers, position: Position, seed: Any) -> float:
    """Read the opponents' habits, weigh their hands, and give their average unpredictability."""
    view, log = position.visible, position.log
    move_log.read_habits(log, len(log), view.rules.scoring, search.habits)
    odd = 0.0
    for place in range(view.players - 1):
        seat, known = position.opponents[place], view.known[place]
        habit, hands, sums = search.habits[seat], search.hands[place], search.sums[place]
        search.sizes[place] = weigh_hands(view, log, len(log), seat, known, habit, seed, hands, sums)
        odd += min(move_log.unpredictability(habit), 1.0) / (view.players - 1)
    return odd


@compiled
def _deal_world(search: SearchBuffers, position: Position, seed: Any) -> None:
    """Give each opponent a hand and a way of playing."""
    view = position.visible
    world, free, others = search.world[0], view.unseen, view.players - 1
    for step in range(others):
        # Whoever is dealt first has the most choice, so they take turns at it.
        place = (step + luck(seed, 0)) % others
        own_seed, habit = branch(seed, 1 + place), search.habits[position.opponents[place]]
        hand = draw_hand(
            search.hands[place], search.sums[place], search.sizes[place], view.known[place], free, own_seed
        )
        search.dealt[place + 1], free = hand, free & ~hand
        low, high = move_log.knock_range(habit)
        world.knock_at[place + 1] = low + luck(own_seed, 20) % (high - low + 1)
        world.policy[place + 1] = (
            STEADY if luck(own_seed, 21) / 2**31 < 2 * move_log.unpredictability(habit) else GREEDY
        )
    search.dealt[0], world.seed = free, seed
    world.policy[0], world.knock_at[0] = GREEDY, OWN_KNOCK


@compiled
def _play_out(search: SearchBuffers, position: Position, move: int) -> float:
    """Give what the round is worth after `move`, in the net's units."""
    view, notes = position.visible, position.notes
    world, others, others_after = search.world[0], 0.0, 0.0
    _reset_world(world, position, search.dealt)
    ending = make_move(world, move)
    while ending == GOES_ON:
        # Packing in each branch lets the compiler drop the parts of the view that `greedy` does not read.
        if world.policy[world.turn] == GREEDY:
            move = greedy(pack_view(world), world.knock_at[world.turn])
        else:
            move = steady(pack_view(world))
        ending = make_move(world, move)
    settle(world, ending)
    for place in range(view.players - 1):
        others += strength(notes[position.opponents[place], LIVES])
        others_after += strength(full_lives(world, place + 1))
    return round_worth(notes[position.seat, LIVES], others, full_lives(world, 0), others_after, EDGE)


@compiled
def _reset_world(world: PackedGame, position: Position, dealt: Array) -> None:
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
    world.turns, world.passes, world.discarded = view.turns, position.passes, 0
    stock = dealt[0] if view.rules.all_pass == NEW_WIDOW else 0
    begin_shuffle(world, count(stock), 0, 0)
    for place in range(world.size):
        world.cards[place] = lowest(stock)
        stock &= stock - 1


@compiled
def _drop_worse(search: SearchBuffers, running: int, played: int) -> tuple[int, int]:
    """Give the best option, and the set of those that are within two standard errors of it."""
    worths, best, top = search.worths, 0, -1e9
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
        if running >> option & 1:
            search.verdicts[option, BEHIND] = total / played
        # The 1 stands for a surprise that has not been seen yet.
        if total * total > 4 * (squares - total * total / played + 1):
            running &= ~(1 << option)
    return best, running
