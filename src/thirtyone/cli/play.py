"""Defines `thirtyone play`, which starts or resumes a game in the terminal."""

from pathlib import Path

import click

from thirtyone.cli.options import SEED, WholeNumber, ascii_option, data_option, rules_options, was_given
from thirtyone.engine.rules import Rules


@click.command()
@click.argument("players", nargs=-1)
@click.option("--bots", type=WholeNumber(0, 9), metavar="N", help="Add N bots. [default: 3 beside one person]")
@click.option("--level", default="steady", show_default=True, metavar="BOT", help="The level of those bots.")
@rules_options
@click.option("--hints/--no-hints", default=None, help="[default: on for one person against bots]")
@click.option("--seed", type=SEED, metavar="N", help="The same seed and moves give the same game.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value=0,
    type=int,
    metavar="[N]",
    help="Go on with the last unfinished game, or with saved game N.",
)
@data_option
@ascii_option
def play(
    players: tuple[str, ...],
    bots: int | None,
    level: str,
    rules: Rules,
    hints: bool | None,
    seed: int | None,
    resume: int | None,
    data: Path | None,
    ascii_only: bool,
) -> None:
    """Play in the terminal.

    PLAYERS are people's names, or bot:LEVEL for a bot, in the order in which they sit.

    \b
      thirtyone play                        you against three bots
      thirtyone play --rules widow --bots 1 --level beginner
      thirtyone play Ann Ben bot:steady     two people at one keyboard
    """
    from thirtyone.storage.database import data_folder
    from thirtyone.storage.store import Change, Store
    from thirtyone.terminal.saved import new_table, resume_command, resumed_table
    from thirtyone.terminal.screen import Quit, Screen
    from thirtyone.terminal.session import Session
    from thirtyone.worker_process import WorkerProcess

    if resume is not None and was_given("players", "bots", "level", "source", "changes", "seed", "hints"):
        raise ValueError("a resumed game keeps its players, rules and seed: give --resume alone")
    table = new_table(rules, players, bots, level, seed, hints) if resume is None else None
    screen = Screen(ascii_only)
    with Store(data_folder(data)) as store, WorkerProcess() as worker:
        if table is not None:
            store.save([Change(None, table)])
        session = Session(screen, store, worker, table or resumed_table(store, resume))
        try:
            session.play(resumed=table is None)
        except (Quit, KeyboardInterrupt):
            screen.say()
            screen.say_whole(f"  Saved. Go on with: {resume_command(store, session.table, data)}")
