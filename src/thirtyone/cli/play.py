"""`thirtyone play`: start or resume a game in the terminal."""

from pathlib import Path

from thirtyone.cli.bot_commands import telling_failures
from thirtyone.cli.commands import argument, command, option
from thirtyone.cli.options import INTEGER, SEED, WholeNumber, ascii_option, data_option, rules_options, was_given
from thirtyone.cli.player_language import current_language, language_options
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
    from thirtyone.storage.changes import Change, save
    from thirtyone.storage.database import data_folder
    from thirtyone.storage.store import Store
    from thirtyone.terminal.own_bots import own_bots
    from thirtyone.terminal.saved import SETTINGS_ARE_KEPT, new_table, own_name, resume_command, resumed_table
    from thirtyone.terminal.screen import Quit, Screen
    from thirtyone.terminal.session import Session
    from thirtyone.worker_process import WorkerProcess

    table = None
    if resume is None:
        # The table is created before the store is opened, so that a mistake leaves nothing on disk.
        with telling_failures():
            table = new_table(rules, players or [own_name(current_language())], bots, level, seed, hints)
    elif was_given("players", "bots", "source", "changes", "seed", "hints"):
        raise Problem(SETTINGS_ARE_KEPT)
    screen = Screen(current_language(), ascii_only)
    with Store(data_folder(data)) as store, WorkerProcess() as worker:
        if table is None:
            table = resumed_table(store, resume, stand_in=level if was_given("level") else None)
        else:
            store.write(save, [Change(None, table)])

        def show_saved() -> None:
            line = resume_command(store, table, data, language_options())
            screen.say_whole(tr("Saved. Go on with: {command}", command=line), indent=2)

        try:
            with telling_failures():
                Session(screen, store, worker, table).play(resumed=resume is not None)
        except (Quit, KeyboardInterrupt):
            screen.say()
            show_saved()
        except (OSError, ValueError):
            if own_bots(table):
                show_saved()
                # Translators: "--level steady" is typed as it is.
                screen.say(tr("Add --level steady to have that bot take the place of your own."))
            raise
