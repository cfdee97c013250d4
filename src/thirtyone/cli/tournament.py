"""`thirtyone tournament`, which ranks any number of bots."""

import time
from contextlib import closing, suppress
from pathlib import Path

import click

from thirtyone.cli.bot_commands import scheduler_option, seed_option, workers_option
from thirtyone.cli.options import FILE, WholeNumber, json_option, print_json, rules_options, write_new
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.language import ENGLISH
from thirtyone.words.safety import printable

MIN_MOVE_TIME, MAX_MOVE_TIME = 0.01, 3600


@click.command()
@click.argument("bots", nargs=-1, required=True)
@rules_options
@click.option(
    "--players",
    type=WholeNumber(MIN_PLAYERS, MAX_PLAYERS),
    default=2,
    metavar="N",
    help="The size of the table, at which two bots have every other seat each. [default: 2]",
)
@click.option(
    "--games", type=WholeNumber(1, 10**6), default=400, metavar="N", help="For each pair of bots. [default: 400]"
)
@click.option(
    "--move-time", type=float, default=1.0, metavar="SECONDS", help="A slower move forfeits its game. [default: 1]"
)
@click.option(
    "--memory",
    type=WholeNumber(50, 10**6),
    default=1024,
    metavar="MB",
    help="A bot that uses more forfeits its game. [default: 1024]",
)
@seed_option
@workers_option
@scheduler_option
@click.option("--csv", type=FILE, metavar="FILE", help="Also write the ranking and the cross table to a new file.")
@json_option
def tournament(
    bots: tuple[str, ...],
    rules: Rules,
    players: int,
    games: int,
    move_time: float,
    memory: int,
    seed: int,
    workers: int | None,
    scheduler: str | None,
    csv: Path | None,
    as_json: bool,
) -> None:
    """Rank bots by playing all against all.

    Each of BOTS is a bot as the arena takes it, or a folder with a file or a subfolder for each bot. A Python file
    alone stands for its function `play`. Bots run with your rights, so enter only code that you trust.

    \b
      thirtyone tournament homework steady greedy
      thirtyone tournament ann.py bo.py:Clever cy.js --rules widow --players 4 --csv marks.csv
    """
    from thirtyone.lab.bot_process import BotLimits
    from thirtyone.lab.field import read_field
    from thirtyone.lab.forfeits import ForfeitFiles
    from thirtyone.lab.ranking import ranking, ranking_csv
    from thirtyone.lab.refereeing import TournamentSettings
    from thirtyone.lab.tournament import Tournament
    from thirtyone.lab.workers import cores
    from thirtyone.terminal.progress import progress_bar
    from thirtyone.terminal.reports import show_ranking
    from thirtyone.terminal.screen import Screen

    if not MIN_MOVE_TIME <= move_time <= MAX_MOVE_TIME:
        raise ValueError(f"--move-time is from {MIN_MOVE_TIME} to {MAX_MOVE_TIME} seconds, not {move_time:g}")
    field = read_field(bots)
    for reason in field.left_out:
        click.echo(f"Left out: {printable(reason)}.", err=True)
    entrants = [entrant.for_rules(rules) for entrant in field.entrants]
    event = Tournament(TournamentSettings(rules, players, seed, BotLimits(move_time, memory)), entrants, -(-games // 2))
    if csv:
        # A file that cannot be written should be refused before the games, and not after them.
        write_new(csv, "")
        csv.unlink()
    files, began, announced = ForfeitFiles(), time.perf_counter(), 0
    with (
        suppress(KeyboardInterrupt),
        progress_bar("Games", event.games_due) as show,
        closing(event.play(workers or cores(), scheduler)) as chunks,
    ):
        for forfeits in chunks:
            for bot, forfeit in forfeits:
                files.save(entrants[bot], forfeit)
            # A class can play for an hour, so broken homework is named at once.
            for bot, reason in [*event.retired.items()][announced:]:
                click.echo(printable(f"Retired: {entrants[bot].name} {reason}."), err=True)
            announced = len(event.retired)
            show(event.games, event.games_due)
    result = ranking(event, time.perf_counter() - began) | {"forfeits_folder": files.folder and str(files.folder)}
    if as_json:
        print_json(result)
    else:
        show_ranking(Screen(ENGLISH), result)
    if csv:
        write_new(csv, ranking_csv(result))
    if not result["complete"]:
        raise SystemExit(130)
