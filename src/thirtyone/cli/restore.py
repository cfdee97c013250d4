"""`thirtyone restore`: replace the database with a backup."""

from pathlib import Path

import click

from thirtyone.cli.options import FILE, data_option


@click.command()
@click.argument("file", type=FILE)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace all saved games with those in a backup.

    Stop the server first. The games that are replaced are kept in the data folder, under another name.
    """
    from thirtyone.storage.database import data_folder
    from thirtyone.storage.restore import restore

    folder = data_folder(data)
    kept = restore(file, folder)
    click.echo(f"Restored into {folder}.")
    if kept:
        click.echo(f"The database that was there is kept as {kept}. Delete it when you no longer need it.")
