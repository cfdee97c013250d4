"""Defines `thirtyone play`, which starts or resumes a game in the terminal."""

from pathlib import Path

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
    from thirtyone.terminal.saved import new_table, own_name, resume_command, resumed_table
    from thirtyone.terminal.screen import Quit, Screen
    from thirtyone.terminal.session import Session
    from thirtyone.worker_process import WorkerProcess

    if resume is not None and was_given("players", "bots", "level", "source", "changes", "seed", "hints"):
        raise Problem(tr("a resumed game keeps its players, rules and seed: give --resume alone"))
    table = new_table(rules, players or [own_name(spoken())], bots, level, seed, hints) if resume is None else None
    screen = Screen(spoken(), ascii_only)
    with Store(data_folder(data)) as store, WorkerProcess() as worker:
        if table is not None:
            store.save([Change(None, table)])
        session = Session(screen, store, worker, table or resumed_table(store, resume))
        try:
            session.play(resumed=table is None)
        except (Quit, KeyboardInterrupt):
            screen.say()
            way_back = resume_command(store, session.table, data, language_options())
            screen.say_whole(tr("Saved. Go on with: {command}", command=way_back), indent=2)
