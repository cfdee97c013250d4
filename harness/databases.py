"""Reads and spoils a database as another program would."""

import sqlite3
from contextlib import closing

from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import StorageError
from thirtyone.storage.store import Store


def run_sql(folder, statement, *values):
    """Run SQL on the database in `folder`, as another program would."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        return database.execute(statement, values).fetchall()


class FillableStore(Store):
    """A store that can save nothing while its folder has a file called "full"."""

    def save(self, changes):
        if (self.path.parent / "full").exists():
            raise StorageError(self.path, "the disk is full")
        super().save(changes)


def newer(folder):
    with Store(folder):
        pass
    run_sql(folder, "PRAGMA user_version = 99")


def foreign(folder):
    run_sql(folder, "CREATE TABLE recipes (name)")


def damaged(folder):
    (folder / FILE_NAME).write_bytes(b"not a database" * 100)
