"""`thirtyone backup`: copy the database."""

from pathlib import Path

import click

from thirtyone.cli.options import FILE, data_option


@click.command()
@click.argument("file", type=FILE)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy all saved games to a new file, even during play."""
    from thirtyone.storage.backup import back_up
    from thirtyone.storage.database import FILE_NAME, data_folder

    back_up(data_folder(data) / FILE_NAME, file)
    click.echo("Backed up. To go back to this copy, stop the server and give the file to thirtyone restore.")
