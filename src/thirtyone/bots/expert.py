"""`expert`: a net's opinion of the position that each option leaves and, with a widow, a search."""

from math import exp
from typing import NamedTuple

from thirtyone.bots.net import evaluate, layers_for
from thirtyone.engine.cards import CARDS, Cards
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.policies.expert.inputs import EVEN_WORTH, MOST_INPUTS, MOST_OPTIONS, PAYING, WORTH
from thirtyone.policies.expert.options import FACE_UP, HAND, MOVE, describe_option, impatience, list_options, urge
from thirtyone.policies.expert.packing import pack_setting, take_notes
from thirtyone.policies.expert.reading import READING_COLUMNS, read_table
from thirtyone.policies.packed import PASS
from thirtyone.policies.packing import pack_move, pack_view, unpack_move

# The search is surer of itself than it should be, so it has less say in the odds than in the choice.
ODDS_SHARE = 0.6
# The net learned its odds of paying from play without the search. With it they are lower by this factor, as measured.
SEARCHED_ODDS = 0.85


class Opinion(NamedTuple):
    """Worth is how the round is expected to change the chance of winning, in units of one life lost."""

    move: Move
    hand: Cards  # afterwards; empty if it is not yet seen
    face_up: Cards  # likewise
    rank: float  # what `expert` goes by: the worth, and its urges
    behind: float  # the best option's worth, less this one's
    even_worth: float  # for a player who is no better than the others
    paying: float  # the chance of paying in this round
    close: bool = False  # the search could not tell it from the best


def opinions(view: View, search: bool = True) -> list[Opinion]:
    """One for each option, the best first. A take comes once for each card that could then go.

    Without `search` the net alone answers, and Numba is not loaded.
    """
    found = _by_net(view)
    # A position that was typed in has no moves from which to guess the hidden hands.
    searches = search and view.rules.exchange == "widow" and view.events
    found = _searched(view, found) if searches and view.widow else sorted(found, key=lambda opinion: -opinion.rank)
    return [opinion._replace(paying=_with_search(opinion.paying)) for opinion in found] if searches else found


def expert(view: View, search: bool = True) -> Move:
    return opinions(view, search)[0].move


def _by_net(view: View) -> list[Opinion]:
    packed, setting = pack_view(view), pack_setting(view)
    options = [[0, 0, 0] for _ in range(MOST_OPTIONS)]
    del options[list_options(packed, options) :]
    reading, on = [[0] * READING_COLUMNS for _ in range(8)], [0] * MOST_INPUTS
    table_inputs = on[: read_table(packed, setting, take_notes(view), reading, on)]
    option_inputs = [on[: describe_option(packed, setting, reading, option, on)] for option in options]
    judged = evaluate(layers_for(view.rules.exchange), table_inputs, option_inputs)
    ranks = [outputs[WORTH] + urge(packed, option) for option, outputs in zip(options, judged, strict=True)]
    best = judged[ranks.index(max(ranks))][WORTH]
    return [
        Opinion(
            unpack_move(option[MOVE]),
            _cards(option[HAND]),
            _cards(option[FACE_UP]),
            rank,
            max(0.0, best - outputs[WORTH]),
            outputs[EVEN_WORTH],
            1 / (1 + exp(-outputs[PAYING])),
        )
        for option, rank, outputs in zip(options, ranks, judged, strict=True)
    ]


def _searched(view: View, found: list[Opinion]) -> list[Opinion]:
    from thirtyone.bots.lookahead import verdicts

    best, rows = verdicts(view, [pack_move(opinion.move) for opinion in found], [opinion.rank for opinion in found])
    # An urge is no cost, so where one may have decided, the net's gap stands.
    urged = impatience(pack_view(view), PASS) > 0
    for place, (behind, close, share, paid) in enumerate(rows):
        opinion = found[place]
        found[place] = opinion._replace(
            behind=0.0 if place == best else behind if share and not urged else opinion.behind,
            paying=opinion.paying + ODDS_SHARE * share * (paid - opinion.paying),
            close=bool(close),
        )
    return [found.pop(best), *sorted(found, key=lambda opinion: opinion.behind)]


def _with_search(paying: float) -> float:
    return SEARCHED_ODDS * paying / (SEARCHED_ODDS * paying + 1 - paying)


def _cards(card_set: int) -> Cards:
    return tuple([card for card in CARDS if card_set >> card.number & 1])
