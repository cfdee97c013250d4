"""Ranks a player's options by the net's value of the position that each leaves and, with a widow, by a search."""

import sys
from math import exp
from typing import TYPE_CHECKING, NamedTuple

from thirtyone.engine.cards import CARDS, Cards
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.expert import plain_net
from thirtyone.expert.counting import RULED_OUT, ends_round, loses_for_certain, ruled_out
from thirtyone.expert.features import describe_option, describe_table
from thirtyone.expert.inputs import MAX_INPUTS, MAX_OPTIONS, PAYING, THEIR_PAYING, WORTH
from thirtyone.expert.options import FACE_UP, HAND, MOVE, bonus, impatience, list_options, move_to_play
from thirtyone.expert.position import PackedPosition, pack_position
from thirtyone.expert.reading import READING_COLUMNS
from thirtyone.policies.packed import OPENING, knocks
from thirtyone.policies.packing import pack_move, unpack_move

if TYPE_CHECKING:
    from thirtyone.expert.net import Weights


class Opinion(NamedTuple):
    """The expert's view of one option. The chances are for this round."""

    move: Move
    hand: Cards  # afterwards; empty if it is not yet seen
    face_up: Cards  # likewise
    knocks: bool  # the turn ends with a knock, which after a take comes with the discard
    rank: float  # the worth plus any bonus, by which the options are sorted
    ends_round: bool  # the showdown follows, with no move by anyone else
    lost: bool  # the open cards prove this hand the lowest, unless it gets another turn
    ruled_out: bool  # counting shows that another option is better
    worth: float  # the expected change in the chance of winning, in units of one life
    haste: float  # the bonus for ending a long round
    paying: float
    their_paying: float  # the chance that any one given opponent pays


def opinions(view: View, search: bool = True, weights: "Weights | None" = None, seed: int = 0) -> list[Opinion]:
    """Return an opinion of each option, the best first. A take appears once for each way in which it could end.

    Without `search` the net alone answers, and Numba is not loaded. Without `weights` the shipped ones are used.
    `seed` decides the search's guesses, and its choice between moves that are nearly equal.

    >>> from thirtyone import Game, Rules
    >>> game = Game(Rules(), ["Ann", "Bo"], seed=1)
    >>> view = game.view(game.turn)
    >>> opinions(view, search=False)[0].move in view.legal_moves
    True
    """
    # The search needs a widow that is face up, and moves from which to guess the hidden hands.
    searching = search and bool(view.widow) and bool(view.events)
    position = pack_position(view, with_log=searching)
    found = _ask_net(position, view.rules.exchange, weights)
    first = [found.pop(_search(position, found, weights, seed))] if searching else []
    return first + sorted(found, key=lambda opinion: -opinion.rank)


def net_inputs(position: PackedPosition) -> tuple[list[list[int]], list[int], list[list[int]]]:
    """Return the options, the inputs that the table switches on, and those that each option switches on."""
    options = [[0, 0, 0] for _ in range(MAX_OPTIONS)]
    del options[list_options(position.visible, options) :]
    reading, on = [[0] * READING_COLUMNS for _ in range(8)], [0] * MAX_INPUTS
    table_inputs = on[: describe_table(position, reading, on)]
    return options, table_inputs, [on[: describe_option(position, reading, option, on)] for option in options]


def _ask_net(position: PackedPosition, exchange: str, weights: "Weights | None") -> list[Opinion]:
    options, table_inputs, option_inputs = net_inputs(position)
    judged = _evaluate(exchange, weights, table_inputs, option_inputs)
    wrong, opening = ruled_out(position, options, len(options)), position.visible.phase == OPENING
    return [
        Opinion(
            move=unpack_move(move_to_play(option)),
            hand=_cards(option[HAND]),
            face_up=_cards(option[FACE_UP]),
            knocks=knocks(option[MOVE]),
            rank=outputs[WORTH] + bonus(position.visible, option) - RULED_OUT * (wrong >> place & 1),
            ends_round=not opening and ends_round(position, option[MOVE]),
            lost=not opening and loses_for_certain(position, option),
            ruled_out=bool(wrong >> place & 1),
            worth=outputs[WORTH],
            haste=impatience(position.visible, option[MOVE]),
            paying=_chance(outputs[PAYING]),
            their_paying=_chance(outputs[THEIR_PAYING]),
        )
        for place, (option, outputs) in enumerate(zip(options, judged, strict=True))
    ]


def _evaluate(
    exchange: str, weights: "Weights | None", table_inputs: list[int], option_inputs: list[list[int]]
) -> list[list[float]]:
    if sys.platform == "emscripten":
        return plain_net.evaluate(exchange, table_inputs, option_inputs)
    # NumPy is loaded only when an opinion is wanted.
    from thirtyone.expert.net import evaluate, net_for

    return evaluate(net_for(exchange, weights), table_inputs, option_inputs)


def _search(position: PackedPosition, found: list[Opinion], weights: "Weights | None", seed: int) -> int:
    # Numba is loaded only when a search is wanted.
    from thirtyone.expert.compiled.search import best_index

    moves, ranks = [pack_move(opinion.move) for opinion in found], [opinion.rank for opinion in found]
    return best_index(position, moves, ranks, weights, seed)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 50)))


def _cards(card_set: int) -> Cards:
    return tuple([card for card in CARDS if card_set >> card.number & 1])
