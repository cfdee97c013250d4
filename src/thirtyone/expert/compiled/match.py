"""Plays a match of built-in bots in which some are experts, each with a net of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from thirtyone.engine.rules import MAX_PLAYERS, Rules
from thirtyone.expert.compiled.memory import (
    Memory,
    move_with_memory,
    new_memory,
    position_of,
    set_up_with_memory,
    settle_with_memory,
)
from thirtyone.expert.compiled.net import NetBuffers, new_net_buffers, pad_to_lanes, rank_options
from thirtyone.expert.compiled.search import SearchBuffers, look_ahead, new_search_buffers
from thirtyone.expert.net import Net
from thirtyone.expert.options import MOVE, move_to_play
from thirtyone.kernel.compiling import compiled, entry_point
from thirtyone.kernel.layout import Array, PackedGame
from thirtyone.kernel.match import Counts, count_deal, count_game, seat_bots
from thirtyone.kernel.play import NOT_ENDED, deal
from thirtyone.kernel.shuffle import branch
from thirtyone.kernel.view import decide
from thirtyone.policies.choose import EXTERNAL
from thirtyone.policies.packed import OPENING, TURN
from thirtyone.policies.packed_rules import pack_rules


class Experts(NamedTuple):
    nets: tuple[Net, ...]  # for each place in the line-up
    searching: int  # a bit for each place whose expert searches
    memory: Memory
    net_buffers: NetBuffers


def new_experts(nets: Sequence[Net], searching: int) -> Experts:
    nets = [pad_to_lanes(net) for net in nets]
    # A tuple's length is part of its type, so it is filled up to save compiling again for each size of table.
    filled = (*nets, *[nets[0]] * (MAX_PLAYERS - len(nets)))
    return Experts(filled, searching, new_memory(), new_net_buffers(nets))


def search_for(rules: Rules, nets: Sequence[Net]) -> SearchBuffers | None:
    """Return the buffers for a search. A game with a pile has none, which also spares compiling it."""
    return new_search_buffers(pack_rules(rules), nets) if rules.exchange == "widow" else None


@entry_point
def play_deals_with_experts(
    games: Array,
    lineup: Array,
    match_seed: Any,
    first: int,
    count: int,
    tally: Array,
    experts: Experts,
    search: SearchBuffers | None,
) -> Counts:
    """Do what `kernel.match.play_deals` does, with an expert in each place whose policy is EXTERNAL."""
    game, memory, decisions, turns, rounds = games[0], experts.memory, 0, 0, 0
    for number in range(first, first + count):
        seed = branch(match_seed, number)
        for rotation in range(game.seats):
            seat_bots(game, lineup, seed, rotation)
            set_up_with_memory(game, memory, seed)
            while game.players > 1:
                ending = deal(game)
                while ending == NOT_ENDED:
                    if game.policy[game.turn] == EXTERNAL:
                        place = (game.turn - rotation) % game.seats
                        net, searches = experts.nets[place], experts.searching >> place & 1 == 1
                        move = best_move(game, memory, net, experts.net_buffers, search, searches)
                    else:
                        move = decide(game)
                    turns += game.phase == TURN
                    ending = move_with_memory(game, memory, move)
                    decisions += 1
                settle_with_memory(game, memory, ending)
            rounds += game.rounds
            count_game(game, lineup, rotation, tally)
        count_deal(tally)
    return decisions, turns, rounds


@compiled
def best_move(
    game: PackedGame, memory: Memory, net: Net, buffers: NetBuffers, search: SearchBuffers | None, searches: bool
) -> int:
    position = position_of(game, memory)
    best, size = rank_options(net, buffers, position)
    if search is not None and searches and game.phase != OPENING:
        moves, ranks = buffers.options[:size, MOVE], buffers.ranks[:size]
        best = look_ahead(search, net, position, moves, ranks, game.bot_seed[game.turn])
    return move_to_play(buffers.options[best])
