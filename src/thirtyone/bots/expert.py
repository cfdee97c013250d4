"""`expert`: a net's opinion of the position that each option leaves."""

from math import exp
from typing import NamedTuple

from thirtyone.bots.net import evaluate, layers_for
from thirtyone.engine.cards import CARDS, Cards
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.policies.expert.inputs import EVEN_WORTH, MOST_INPUTS, MOST_OPTIONS, PAYING, WORTH
from thirtyone.policies.expert.options import FACE_UP, HAND, MOVE, describe_option, list_options, urge
from thirtyone.policies.expert.packing import pack_setting, take_notes
from thirtyone.policies.expert.reading import READING_COLUMNS, read_table
from thirtyone.policies.packing import pack_view, unpack_move


class Opinion(NamedTuple):
    """Worth is how the round is expected to change the chance of winning, in units of one life lost."""

    move: Move
    hand: Cards  # afterwards; empty if it is not yet seen
    face_up: Cards  # likewise
    rank: float  # what `expert` goes by: the worth, and its urges
    worth: float
    even_worth: float  # for a player who is no better than the others
    paying: float  # the chance of paying in this round


def opinions(view: View) -> list[Opinion]:
    """One for each option, the best first. A take comes once for each card that could then go."""
    packed, setting = pack_view(view), pack_setting(view)
    options = [[0, 0, 0] for _ in range(MOST_OPTIONS)]
    del options[list_options(packed, options) :]
    reading, on = [[0] * READING_COLUMNS for _ in range(8)], [0] * MOST_INPUTS
    table_inputs = on[: read_table(packed, setting, take_notes(view), reading, on)]
    option_inputs = [on[: describe_option(packed, setting, reading, option, on)] for option in options]
    found = [
        Opinion(
            unpack_move(option[MOVE]),
            _cards(option[HAND]),
            _cards(option[FACE_UP]),
            outputs[WORTH] + urge(packed, option),
            outputs[WORTH],
            outputs[EVEN_WORTH],
            1 / (1 + exp(-outputs[PAYING])),
        )
        for option, outputs in zip(
            options, evaluate(layers_for(view.rules.exchange), table_inputs, option_inputs), strict=True
        )
    ]
    return sorted(found, key=lambda opinion: -opinion.rank)


def expert(view: View) -> Move:
    return opinions(view)[0].move


def _cards(card_set: int) -> Cards:
    return tuple([card for card in CARDS if card_set >> card.number & 1])
