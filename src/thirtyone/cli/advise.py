"""Defines `thirtyone advise`, which asks the coach about a position that is typed in."""

import click

from thirtyone.cli.options import WholeNumber, ascii_option, json_option, print_json, rules_options
from thirtyone.engine.cards import read_cards
from thirtyone.engine.errors import listing
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules


@click.command()
@click.argument("hand", nargs=-1)
@click.option("--face-up", multiple=True, metavar="CARDS", help="The top discard, or the widow's three cards.")
@click.option("--players", type=WholeNumber(MIN_PLAYERS, MAX_PLAYERS), metavar="N", help="How many are still in.")
@click.option("--lap", type=WholeNumber(1, 1001), metavar="N", help="1 for your first turn of the round, and so on.")
@click.option("--knocked", is_flag=True, help="Someone has knocked, so this is your last turn.")
@click.option("--after", type=int, metavar="N", help="How many move after you and before the knocker. [default: all]")
@click.option("--place", type=int, metavar="N", help="1 if you start each lap. [default: the middle]")
@click.option("--lives", type=int, metavar="N", help="Your lives. [default: all of them]")
@click.option("--opening", is_flag=True, help="The widow is face down, and you may take it unseen.")
@rules_options
@json_option
@ascii_option
def advise(
    hand: tuple[str, ...],
    face_up: tuple[str, ...],
    players: int | None,
    lap: int | None,
    knocked: bool,
    after: int | None,
    place: int | None,
    lives: int | None,
    opening: bool,
    rules: Rules,
    as_json: bool,
    ascii_only: bool,
) -> None:
    """Advise on a position at a real table.

    HAND is your three cards, or four before a discard.

    \b
      thirtyone advise AH 9H 4S --face-up 6H --players 4 --lap 2
      thirtyone advise KS 7S 2D --face-up "QS 3C 9D" --rules widow --players 3 --lap 1 --knocked
    """
    from thirtyone.coach import advice
    from thirtyone.coach.position import typed_position
    from thirtyone.terminal.coaching import show_advice
    from thirtyone.terminal.screen import Screen

    cards, lap = read_cards(hand), lap or (1 if opening else None)
    needed = {
        "your hand": cards,
        "--face-up": face_up or opening or len(cards) == 4,
        "--players": players,
        "--lap": lap,
    }
    if missing := [name for name, given in needed.items() if not given]:
        raise ValueError(f"the position lacks {listing(missing, 'and')}")
    if opening and (knocked or lap != 1):
        raise ValueError("the opening comes before the first lap and before any knock")
    assert players and lap
    details = {"place": place, "after": after, "lives": lives}
    view = typed_position(rules, cards, read_cards(face_up), players, lap, knocked=knocked, opening=opening, **details)
    found = advice.advise(view)
    if as_json:
        print_json({"move": found.choices[0].move, "choices": found.choices, "reasons": found.reasons})
    else:
        show_advice(Screen(ascii_only), found)
