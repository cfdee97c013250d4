"""Reads and spoils a database as another program would."""

import json
import sqlite3
from contextlib import closing

from thirtyone.protocol.identity import Tokens, hashed
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import changes, devices
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import StorageError
from thirtyone.storage.store import Store


def run_sql(folder, statement, *values):
    """Run SQL on the database in `folder`, as another program would."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        return database.execute(statement, values).fetchall()


def files_with(folder, *names):
    """Find the files that have a name in them, as it is or as JSON would escape it."""
    forms = [form.encode() for name in names for form in (name, json.dumps(name)[1:-1], name.split()[0])]
    return [path.name for path in folder.iterdir() if any(form in path.read_bytes() for form in forms)]


class FillableStore(Store):
    """A store that can save nothing while its folder has a file called "full"."""

    def write(self, update, *arguments):
        if (self.path.parent / "full").exists():
            raise StorageError(self.path, "the disk is full")
        return super().write(update, *arguments)


def add_room(db, value, tokens):
    """Store a table or a sheet. `tokens` has the `Tokens` of each member that is a player's, or a list of keepers'."""
    if isinstance(value, Sheet):
        value = value._replace(keepers=tuple(devices.register(db, each, value.id) for each in tokens))
    else:
        for member, each in tokens.items():
            value = value.with_member(member, player=devices.register(db, each, value.id))
    changes.save(db, [changes.Change(None, value)])
    return value


def by_secret(secret):
    return Tokens(None, hashed(secret))


def newer(folder):
    with Store(folder):
        pass
    run_sql(folder, "PRAGMA user_version = 99")


def foreign(folder):
    run_sql(folder, "CREATE TABLE recipes (name)")


def damaged(folder):
    (folder / FILE_NAME).write_bytes(b"not a database" * 100)
