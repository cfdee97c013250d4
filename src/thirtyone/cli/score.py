"""Defines `thirtyone score`, which values a hand."""

import click

from thirtyone.cli.options import ascii_option, json_option, print_json, rules_options
from thirtyone.engine import scoring
from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import Rules
from thirtyone.words.phrases import faces, points


@click.command()
@click.argument("cards", nargs=-1)
@rules_options
@json_option
@ascii_option
def score(cards: tuple[str, ...], rules: Rules, as_json: bool, ascii_only: bool) -> None:
    """Say what three cards are worth.

    Write them as you like: AH 10h "queen of hearts".
    """
    hand = read_cards(cards)
    result = scoring.score(hand, rules)
    if as_json:
        print_json({"value": result.value, "cards": result.cards, "hand": hand})
        return
    from thirtyone.terminal.screen import Screen

    counting = " and the ".join(card.face for card in result.cards)
    counts = (f"only the {counting} counts", f"the {counting} count", "all three count")[len(result.cards) - 1]
    Screen(ascii_only).say(f"{faces(hand)} is worth {points(result.value)}: {counts}.", indent=0)
