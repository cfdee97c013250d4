"""Defines `thirtyone play`, which starts or resumes a game in the terminal."""

from functools import partial
from pathlib import Path

from thirtyone.cli.bot_commands import telling_failures
from thirtyone.cli.commands import argument, command, option
from thirtyone.cli.options import INTEGER, SEED, WholeNumber, ascii_option, data_option, rules_options, was_given
from thirtyone.cli.player_language import language_options, spoken
from thirtyone.engine.rules import Rules
from thirtyone.language import Problem, tr, trc


@command(
    tr("Play in the terminal."),
    # Translators: "bot:" is typed as it is.
    tr("PLAYERS are people's names, or bot:LEVEL for a bot, in the order in which they sit."),
    examples=[
        ("thirtyone play", trc("what an example does", "you against three bots")),
        ("thirtyone play --rules widow --bots 1 --level beginner", ""),
        ("thirtyone play Ann Ben bot:steady", trc("what an example does", "two people at one keyboard")),
        ("thirtyone play Ann bot:mybot.py:play", trc("what an example does", "against a bot of your own")),
    ],
)
@argument("players", trc("a placeholder in --help", "PLAYERS"), nargs=-1)
@option("--bots", type=WholeNumber(0, 9), value="N", about=tr("Add N bots. [default: 3 beside one person]"))
@option(
    "--level",
    default="steady",
    value=trc("a placeholder in --help", "BOT"),
    about=tr("The level of those bots. [default: steady]"),
)
@rules_options
@option("--hints/--no-hints", default=None, about=tr("Offer hints. [default: on for one person against bots]"))
@option("--seed", type=SEED, value="N", about=tr("The same seed and moves give the same game."))
@option(
    "--resume",
    is_flag=False,
    flag_value=0,
    type=INTEGER,
    value="[N]",
    about=tr("Go on with the last unfinished game, or with saved game N."),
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
    from thirtyone.storage.database import data_folder
    from thirtyone.storage.store import Change, Store
    from thirtyone.terminal.own_bots import own_bots
    from thirtyone.terminal.saved import new_table, own_name, resume_command, resumed_table, with_stand_ins
    from thirtyone.terminal.screen import Quit, Screen
    from thirtyone.terminal.session import Session
    from thirtyone.worker_process import WorkerProcess

    kept = Problem(tr("a resumed game keeps its players, rules and seed: give --resume alone"))
    if resume is not None and was_given("players", "bots", "source", "changes", "seed", "hints"):
        raise kept
    with telling_failures():
        names = players or [own_name(spoken())]
        new = new_table(rules, names, bots, level, seed, hints) if resume is None else None
    screen = Screen(spoken(), ascii_only)
    with Store(data_folder(data)) as store, WorkerProcess() as worker:
        saved = None if new else resumed_table(store, resume)
        table = with_stand_ins(saved, level) if saved and was_given("level") else saved or new
        assert table is not None
        if table is not saved:
            store.save([Change(saved, table)])
        elif was_given("level"):
            raise kept
        way_back = partial(resume_command, store, table, data, language_options())
        try:
            with telling_failures():
                Session(screen, store, worker, table).play(resumed=saved is not None)
        except (Quit, KeyboardInterrupt):
            screen.say()
            screen.say_whole(tr("Saved. Go on with: {command}", command=way_back()), indent=2)
        except (OSError, ValueError):
            if own_bots(table):
                screen.say_whole(tr("Saved. Go on with: {command}", command=way_back()), indent=2)
                # Translators: "--level steady" is typed as it is.
                screen.say(tr("Add --level steady to have that bot take the place of your own."))
            raise
