"""`thirtyone odds`: whether to knock on a value."""

from thirtyone.cli.commands import argument, command, option
from thirtyone.cli.options import WholeNumber, ascii_option, json_option, print_json, rules_options
from thirtyone.cli.player_language import current_language
from thirtyone.engine.errors import quoted
from thirtyone.engine.options import read_number
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.language import Problem, tr, trc


@command(
    tr("Say how good a value is, and when to knock."),
    examples=[
        ("thirtyone odds", trc("what an example does", "when to knock, at every table size")),
        ("thirtyone odds 24 --lap 2 --players 5", trc("what an example does", "how good 24 is there")),
    ],
)
@argument("value", trc("a placeholder in --help", "VALUE"), required=False)
@option("--players", type=WholeNumber(MIN_PLAYERS, MAX_PLAYERS), value="N", about=tr("How many are still in."))
@option("--lap", type=WholeNumber(1, 1000), value="N", about=tr("1 for your first turn of the round, and so on."))
@rules_options
@json_option
@ascii_option
def odds(
    value: str | None, players: int | None, lap: int | None, rules: Rules, as_json: bool, ascii_only: bool
) -> None:
    from thirtyone.coach import odds as coach
    from thirtyone.terminal.coaching import show_knock_table, show_odds
    from thirtyone.terminal.screen import Screen

    if value is not None and not (players and lap):
        raise Problem(tr("to judge a value, give both --players and --lap"))
    if value is None and lap:
        raise Problem(tr("--lap goes with a value, as in: thirtyone odds 24 --lap 2 --players 5"))
    found = coach.odds(rules, _read_value(value), players, lap) if value is not None and players and lap else None
    table = coach.knock_table(rules, [players] if players else list(range(MIN_PLAYERS, MAX_PLAYERS + 1)))
    if as_json:
        judged = found._asdict() | {"shapes": [shape._asdict() for shape in found.shapes]} if found else {}
        print_json({**judged, "knock_from": table})
        return
    screen = Screen(current_language(), ascii_only)
    if found and players and lap:
        show_odds(screen, found, rules, players, lap)
    show_knock_table(screen, table, rules)


def _read_value(text: str) -> float:
    value = read_number(text)
    if value is None:
        raise Problem(tr("a hand's value is a number such as 24, not {given}", given=quoted(text)))
    return int(value) if value.is_integer() else value
