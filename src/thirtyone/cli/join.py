"""`thirtyone join`: play at a server's table from the terminal."""

from contextlib import closing
from pathlib import Path

from thirtyone.cli.bot_commands import telling_failures
from thirtyone.cli.commands import argument, command, option
from thirtyone.cli.options import WholeNumber, ascii_option, data_option
from thirtyone.cli.player_language import current_language
from thirtyone.language import tr, trc

SEAT_IS_KEPT = tr("Your seat is kept. The same command takes it again.")


@command(tr("Take a seat at a browser table, given its invitation LINK."))
@argument("link", trc("a placeholder in --help", "LINK"))
@option(
    "--name",
    value=trc("a placeholder in --help", "NAME"),
    about=tr("Your name at the table. The same name takes the same seat again."),
)
@option(
    "--bot",
    value=trc("a placeholder in --help", "BOT"),
    about=tr("Let a built-in bot, FILE.py:FUNCTION or a program play the seat."),
)
@option("--games", type=WholeNumber(1, 10**9), value="N", about=tr("Stop after N games. [default: stay]"))
@data_option
@ascii_option
def join(link: str, name: str | None, bot: str | None, games: int | None, data: Path | None, ascii_only: bool) -> None:
    from thirtyone.lab.entrants import read_entrant
    from thirtyone.lab.running import load
    from thirtyone.protocol.names import clean_name
    from thirtyone.storage.database import data_folder
    from thirtyone.terminal.connection import Connection, read_link, secret_for
    from thirtyone.terminal.own_bots import name_at_table
    from thirtyone.terminal.remote import RemoteSeat
    from thirtyone.terminal.saved import own_name
    from thirtyone.terminal.screen import Quit, Screen

    address, claim = read_link(link)
    entrant = read_entrant(bot) if bot else None
    bots_name = entrant and name_at_table(entrant)
    name, screen = clean_name(name or bots_name or own_name(current_language())), Screen(current_language(), ascii_only)
    try:
        with telling_failures():
            if entrant:
                load(entrant, 0)  # a broken file must not take a seat
            secret = secret_for(data_folder(data), address, name)
            with closing(Connection(address, secret, claim, current_language(), screen.say)) as connection:
                RemoteSeat(screen, connection, name, entrant).play(games)
    except (Quit, KeyboardInterrupt):
        screen.say()
        screen.say(SEAT_IS_KEPT)
