"""Ranks a player's options by the net's value of the position that each leaves and, with a widow, by a search."""

from math import exp
from typing import TYPE_CHECKING, NamedTuple

from thirtyone.engine.cards import CARDS, Cards
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.expert.features import READING_COLUMNS, describe_option, describe_table
from thirtyone.expert.inputs import EVEN_WORTH, MOST_INPUTS, MOST_OPTIONS, PAYING, WORTH
from thirtyone.expert.options import FACE_UP, HAND, MOVE, bonus, impatience, list_options
from thirtyone.expert.position import Position, pack_position
from thirtyone.policies.packed import PASS
from thirtyone.policies.packing import pack_move, unpack_move

if TYPE_CHECKING:
    from thirtyone.expert.net import Weights

# The search is surer of itself than it should be, so it has less say in the odds than in the choice.
ODDS_SHARE = 0.6
# The net learned its odds of paying from play without the search. With it they are lower by this factor, as measured.
SEARCHED_ODDS = 0.85


class Opinion(NamedTuple):
    """The expert's view of one option. Worth is the expected change in the chance of winning, in units of one life."""

    move: Move
    hand: Cards  # afterwards; empty if it is not yet seen
    face_up: Cards  # likewise
    rank: float  # the worth plus any bonus, by which the options are sorted
    behind: float  # the best option's worth, less this one's
    even_worth: float  # for a player who is no better than the others
    paying: float  # the chance of paying in this round
    close: bool = False  # the search could not tell it from the best


def opinions(view: View, search: bool = True, weights: "Weights | None" = None) -> list[Opinion]:
    """Give an opinion of each option, the best first. A take comes once for each card that could then go.

    Without `search` the net alone answers, and Numba is not loaded. Without `weights` the shipped ones are used.
    """
    # A position that was typed in has no moves from which to guess the hidden hands.
    searching = search and view.rules.exchange == "widow" and bool(view.events)
    position = pack_position(view, with_log=searching)
    found = _ask_net(position, view.rules.exchange, weights)
    # At the opening the widow is face down, so there is nothing to search yet.
    found = _search(position, found) if searching and view.widow else sorted(found, key=lambda opinion: -opinion.rank)
    return [opinion._replace(paying=_with_search(opinion.paying)) for opinion in found] if searching else found


def net_inputs(position: Position) -> tuple[list[list[int]], list[int], list[list[int]]]:
    """Give the options, the inputs that the table switches on, and those that each option switches on."""
    options = [[0, 0, 0] for _ in range(MOST_OPTIONS)]
    del options[list_options(position.visible, options) :]
    reading, on = [[0] * READING_COLUMNS for _ in range(8)], [0] * MOST_INPUTS
    table_inputs = on[: describe_table(position, reading, on)]
    return options, table_inputs, [on[: describe_option(position, reading, option, on)] for option in options]


def _ask_net(position: Position, exchange: str, weights: "Weights | None") -> list[Opinion]:
    # NumPy is loaded only when an opinion is wanted.
    from thirtyone.expert.net import evaluate, net_for

    options, table_inputs, option_inputs = net_inputs(position)
    judged = evaluate(net_for(exchange, weights), table_inputs, option_inputs)
    ranks = [outputs[WORTH] + bonus(position.visible, option) for option, outputs in zip(options, judged, strict=True)]
    best = judged[ranks.index(max(ranks))][WORTH]
    return [
        Opinion(
            move=unpack_move(option[MOVE]),
            hand=_cards(option[HAND]),
            face_up=_cards(option[FACE_UP]),
            rank=rank,
            behind=max(0.0, best - outputs[WORTH]),
            even_worth=outputs[EVEN_WORTH],
            paying=1 / (1 + exp(-outputs[PAYING])),
        )
        for option, rank, outputs in zip(options, ranks, judged, strict=True)
    ]


def _search(position: Position, found: list[Opinion]) -> list[Opinion]:
    # Numba is loaded only when a search is wanted.
    from thirtyone.expert.compiled.search import verdicts

    moves, ranks = [pack_move(opinion.move) for opinion in found], [opinion.rank for opinion in found]
    best, rows = verdicts(position, moves, ranks)
    # The bonus for ending a long round is no real gain, so where it may have decided, the net's gap stands.
    impatient = impatience(position.visible, PASS) > 0
    for place, (behind, close, share, paid) in enumerate(rows):
        opinion = found[place]
        found[place] = opinion._replace(
            behind=0.0 if place == best else behind if share and not impatient else opinion.behind,
            paying=opinion.paying + ODDS_SHARE * share * (paid - opinion.paying),
            close=bool(close),
        )
    return [found.pop(best), *sorted(found, key=lambda opinion: opinion.behind)]


def _with_search(paying: float) -> float:
    return SEARCHED_ODDS * paying / (SEARCHED_ODDS * paying + 1 - paying)


def _cards(card_set: int) -> Cards:
    return tuple([card for card in CARDS if card_set >> card.number & 1])
