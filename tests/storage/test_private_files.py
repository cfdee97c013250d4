"""Other users of the machine cannot read the decks in play, whatever the folder's mode."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from harness.servers import Server
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
DATABASE = {FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm"}


@pytest.fixture(autouse=True)
def open_folder(data_folder):
    data_folder.chmod(0o755)
    before = os.umask(0)
    yield
    os.umask(before)
    assert data_folder.stat().st_mode & 0o777 == 0o755


def private(folder):
    return {path.name for path in folder.iterdir() if path.stat().st_mode & 0o777 == 0o600}


def test_a_servers_files_are_private(data_folder):
    with Server(data_folder) as server:
        server.new_table()
        assert private(data_folder) == {*DATABASE, "guests.url", "server.lock"}


def test_existing_files_become_private_and_no_others(data_folder):
    (data_folder / "notes.txt").touch()
    with closing(sqlite3.connect(data_folder / FILE_NAME)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 0")
        assert private(data_folder) == set()
        with Store(data_folder):
            assert private(data_folder) == DATABASE


def test_a_restored_database_and_the_one_that_is_kept_are_private(command, data_folder, tmp_path):
    command("games")
    command("backup", tmp_path / "backup.db")
    for path in tmp_path / "backup.db", data_folder / FILE_NAME:
        path.chmod(0o644)
    assert command("restore", tmp_path / "backup.db").status == 0
    assert len(private(data_folder)) == len(list(data_folder.iterdir())) == 3
