"""`thirtyone arena`, which plays a match between bots."""

import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from thirtyone.cli.bot_commands import scheduler_option, seed_option, workers_option
from thirtyone.cli.options import WholeNumber, json_option, print_json, rules_options, write_new
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.game.files import record_text
from thirtyone.language import ENGLISH


@click.command()
@click.argument("bots", nargs=-1, required=True)
@rules_options
@click.option("--players", type=WholeNumber(MIN_PLAYERS, MAX_PLAYERS), metavar="N", help="[default: one for each bot]")
@click.option(
    "--games",
    type=WholeNumber(1, 10**12),
    default=2000,
    metavar="N",
    help="Rounded up so that every deal is played from every seat. [default: 2000]",
)
@seed_option
@workers_option
@scheduler_option
@click.option(
    "--save", type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER", help="Save each game as a record."
)
@json_option
def arena(
    bots: tuple[str, ...],
    rules: Rules,
    players: int | None,
    games: int,
    seed: int,
    workers: int | None,
    scheduler: str | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Measure bots against each other.

    Each of BOTS is a built-in name, FILE.py:FUNCTION, a program's file, a bot's folder, run:COMMAND, or expert:FOLDER
    for an expert with the weights in that folder. FILE.py alone stands for its function `play`. The last one fills the
    table.

    \b
      thirtyone arena mybot.py:play greedy
      thirtyone arena steady greedy:27 --rules widow --players 4 --games 100000
    """
    from thirtyone.lab.entrants import read_entrant
    from thirtyone.lab.errors import BotFailure
    from thirtyone.lab.match import Match, Tally
    from thirtyone.lab.report import report
    from thirtyone.lab.workers import cores, play_match
    from thirtyone.terminal.progress import progress_bar
    from thirtyone.terminal.reports import show_report
    from thirtyone.terminal.screen import Screen

    players = players or min(MAX_PLAYERS, max(MIN_PLAYERS, len(bots)))
    if len(bots) > players:
        raise ValueError(f"{len(bots)} bots do not fit at a table of {players}")
    entrants = tuple(read_entrant(bot).for_rules(rules) for bot in bots)
    match = Match(rules, players, entrants, seed, -(-games // players), save is not None)
    if save:
        save.mkdir(parents=True, exist_ok=True)
        if any(save.glob("game-*.json")):
            raise ValueError(f"{save} already holds games: choose another folder")
    tally, began = Tally.empty(len(bots)), time.perf_counter()
    try:
        with (
            progress_bar("Games", match.deals * players) as show,
            closing(play_match(match, workers or cores(), scheduler)) as chunks,
        ):
            for chunk in chunks:
                for number, record in chunk.records:
                    write_new(Path(save or "", f"game-{number:07}.json"), record_text(record))
                tally = tally.plus(chunk)
                show(tally.deals * players, match.deals * players)
    except BotFailure as failure:
        click.echo(failure.details, err=True, nl=False)
        raise OSError(f"{failure.message}.{_save_failure(failure.record, save, seed)}") from None
    except KeyboardInterrupt:
        if not tally.deals:
            click.echo("Stopped before any games were counted.", err=True)
            raise
    result = report(match, tally, time.perf_counter() - began)
    if as_json:
        print_json(result)
    else:
        show_report(Screen(ENGLISH), result)
    if not result["complete"]:
        raise SystemExit(130)


def _save_failure(record: dict[str, Any] | None, folder: Path | None, seed: int) -> str:
    """Save the game in which a bot failed, and return a sentence that says where."""
    if record is None:
        return ""
    import tempfile

    from thirtyone.lab.forfeits import folder_for_failures

    folder = folder or folder_for_failures()
    with tempfile.NamedTemporaryFile("w", prefix="failure-", suffix=".json", dir=folder, delete=False) as file:
        file.write(record_text(record))
    return f" The game up to that move is in {folder / Path(file.name).name}; --seed {seed} repeats the match."
