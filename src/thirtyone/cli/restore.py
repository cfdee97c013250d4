"""`thirtyone restore`: replace the database with a backup."""

import shutil
import sys
import tempfile
from pathlib import Path

import click

from thirtyone.cli.options import FILE, data_option


@click.command()
@click.argument("file", type=FILE)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace all saved games with those in a backup.

    Stop the server first. The games that are replaced are kept in the data folder, under another name.
    A FILE of - is read from standard input.
    """
    from thirtyone.storage.database import data_folder
    from thirtyone.storage.restore import restore

    folder = data_folder(data)
    kept = _restore_input(folder) if file == Path("-") else restore(file, folder)
    click.echo(f"Restored into {folder}.")
    click.echo("Anyone who erased their data, signed a device out or replaced a link since then must do it again.")
    if kept:
        click.echo(f"The database that was there is kept as {kept}. Delete it when you no longer need it.")


def _restore_input(folder: Path) -> Path | None:
    """A container's user cannot read a private file that is copied or mounted into it, but can read a pipe."""
    from thirtyone.storage.restore import restore

    if sys.stdin.isatty():
        raise ValueError("- reads a backup from standard input: add < FILE")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "standard-input")
        with file.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        return restore(file, folder)
