"""`thirtyone recover`: let a host or a keeper back in after they have lost their device."""

import sys
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

import click

from thirtyone.cli.options import data_option
from thirtyone.cli.serve import PORT
from thirtyone.engine.errors import quote
from thirtyone.words.safety import legible, printable

MOST_LISTED = 10
KINDS = {"table": ("Table", "t"), "sheet": ("Score sheet", "s"), "evening": ("Tournament", "e")}


@click.command()
@click.argument("who", metavar="NAME_OR_LINK")
@data_option
def recover(who: str, data: Path | None) -> None:
    """Make links that let a host or a keeper back in.

    Give the link of a table, a score sheet or a tournament, or a name to get its latest ten. The server may be running.
    """
    from thirtyone.protocol.names import clean_name
    from thirtyone.protocol.wire import Refused
    from thirtyone.storage.database import FILE_NAME, GUESTS_URL, data_folder
    from thirtyone.storage.grants import issue
    from thirtyone.storage.listing import hosted
    from thirtyone.storage.store import Store

    # A name is cleaned as it was when it was stored. What cannot be a name may still be a link.
    with suppress(Refused):
        who = clean_name(who)
    folder = data_folder(data)
    if not (folder / FILE_NAME).is_file():
        raise ValueError(f"there is no {folder / FILE_NAME}: name the folder of saved games with --data")
    note = folder / GUESTS_URL
    site = note.read_text(encoding="utf-8") if note.exists() else f"http://127.0.0.1:{PORT}"
    with Store(folder) as store:
        found = store.read(lambda db: list(islice(hosted(db, who), MOST_LISTED)))
        if not found:
            advice = "A guest opens the table's link, types their name and taps \"That's me\""
            raise ValueError(f"no table's host, score sheet's player or link matches {quote(who)}. {advice}")
        for room, host in found:
            kind, path = KINDS[room.kind]
            line = (
                f"{kind} of {datetime.fromtimestamp(room.seen):%Y-%m-%d}: {', '.join(room.names) or room.title or ''}"
            )
            click.echo(legible(printable(line), sys.stdout.encoding or "utf-8"))
            click.echo(f"  {site}/{path}/{room.id}#key={store.write(issue, None, room.id, host)}")
    click.echo("Whoever uses a link first gets the host's seat, or keeps the score, so give it only to that person.")
