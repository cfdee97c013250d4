"""Defines `thirtyone odds`, which says how good a value is."""

import click

from thirtyone.cli.options import WholeNumber, ascii_option, json_option, print_json, rules_options
from thirtyone.engine.errors import quote
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.language import Spelled
from thirtyone.words.phrases import points


@click.command()
@click.argument("value", required=False)
@click.option("--players", type=WholeNumber(MIN_PLAYERS, MAX_PLAYERS), metavar="N", help="How many are still in.")
@click.option("--lap", type=WholeNumber(1, 1000), metavar="N", help="1 for your first turn of the round, and so on.")
@rules_options
@json_option
@ascii_option
def odds(
    value: str | None, players: int | None, lap: int | None, rules: Rules, as_json: bool, ascii_only: bool
) -> None:
    """Say how good a value is, and when to knock.

    \b
      thirtyone odds                          when to knock, at every table size
      thirtyone odds 24 --lap 2 --players 5   how good 24 is there
    """
    from thirtyone.coach import odds as coach
    from thirtyone.terminal.coaching import show_knock_table
    from thirtyone.terminal.screen import Screen
    from thirtyone.words.coaching import percent

    if value is not None and not (players and lap):
        raise ValueError("to judge a value, give both --players and --lap")
    if value is None and lap:
        raise ValueError("--lap goes with a value, as in: thirtyone odds 24 --lap 2 --players 5")
    found = coach.odds(rules, _read_value(value), players, lap) if value is not None and players and lap else None
    table = coach.knock_table(rules, [players] if players else list(range(MIN_PLAYERS, MAX_PLAYERS + 1)))
    if as_json:
        print_json({**(found._asdict() if found else {}), "knock_from": table})
        return
    screen = Screen(ascii_only)
    if found and players:
        verdict = "knocking and playing on are about as good" if found.verdict == "either" else found.verdict
        screen.say(f"With {points(found.value)} on lap {lap} and {Spelled(players)!s} players: {verdict}.", "bold")
        knock = found.paying_after_knock
        knocking = (
            "These rules allow no knock here." if knock is None else f"Knock, and you pay {percent(knock)} of the time."
        )
        screen.say(f"It beats {percent(found.dealt_lower)} of hands as they are dealt. {knocking}")
        screen.say(f"Play on, and you pay {percent(found.paying_playing_on)} of the time.")
        if knock is not None and knock < found.paying_playing_on and found.verdict != "knock":
            screen.say("A knock is safer for this round, but playing on takes more lives from the others.")
        screen.say()
    show_knock_table(screen, table)


def _read_value(text: str) -> float:
    from thirtyone.engine.options import read_number

    value = read_number(text)
    if value is None:
        raise ValueError(f"a hand's value is a number such as 24, not {quote(text)}")
    return int(value) if value.is_integer() else value
