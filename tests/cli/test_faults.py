"""What the commands do when the disk, the database or a bot fails."""

import io
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from harness.checks import assert_refused
from harness.databases import damaged, foreign, newer, run_sql
from harness.launch import run_capped
from thirtyone.cli import main
from thirtyone.storage import tables
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store

BOTS_ALONE = ("play", "bot:steady", "bot:steady", "--seed", "1")
ANN_ALONE = ("play", "Ann", "--bots", "1", "--seed", "1")


def saved_log(folder):
    with Store(folder) as store:
        return store.read(tables.load_table, store.read(tables.saved_games)[0].table_id, "terminal").game.record()[
            "log"
        ]


@pytest.mark.parametrize("name", ["play", "games", "serve --port 0"])
@pytest.mark.parametrize(
    ("make", "cause"), [(newer, "newer version"), (foreign, "another program"), (damaged, "damaged")]
)
def test_a_database_that_cannot_be_used(command, data_folder, name, make, cause):
    make(data_folder)
    before = (data_folder / FILE_NAME).read_bytes()
    assert_refused(command(*name.split()), cause)
    assert (data_folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("name", ["play", "serve --port 0"])
def test_a_data_folder_that_cannot_be_made(command, tmp_path, name):
    (tmp_path / "file").touch()
    assert_refused(command(*name.split(), "--data", tmp_path / "file" / "games"), "choose another folder")


def test_the_disk_fills_during_a_game(command, data_folder, tmp_path):
    stopped = run_capped({"FSIZE": 400_000}, *BOTS_ALONE)
    [line] = stopped.stderr.splitlines()
    assert (stopped.returncode, line.endswith("may be full")) == (1, True)
    kept = saved_log(data_folder)
    assert stopped.stdout.count("discarded") == sum(step.startswith("discard") for step in kept) > 0
    assert command("play", "--resume").status == command(*BOTS_ALONE, "--data", tmp_path).status == 0
    assert saved_log(data_folder) == saved_log(tmp_path)


@pytest.mark.parametrize(
    ("interference", "cause"),
    [
        ("BEGIN IMMEDIATE", "another program has locked it"),
        ("PRAGMA user_version = 99", "newer version"),
        ("DELETE FROM games", "deleted"),
    ],
)
def test_another_program_interferes_during_a_game(data_folder, monkeypatch, capsys, interference, cause):
    class Keyboard(io.StringIO):
        def readline(self, size):
            before.extend(other.execute("SELECT * FROM steps"))
            other.execute(interference)
            return "d\n"

    before = []
    monkeypatch.setattr("thirtyone.storage.store.Store", partial(Store, lock_wait=0.05))
    monkeypatch.setattr("sys.stdin", Keyboard())
    with closing(sqlite3.connect(data_folder / FILE_NAME, isolation_level=None)) as other:
        with pytest.raises(SystemExit, match="1"):
            main(ANN_ALONE)
        assert other.execute("SELECT * FROM steps").fetchall() == before
    out, err = capsys.readouterr()
    assert cause in err
    assert "You drew" not in out


@pytest.mark.parametrize("damage", ["seats SET name = 7777", "games SET winner = 7", "steps SET played = 'noon'"])
def test_one_damaged_game_spoils_neither_the_list_nor_another(command, data_folder, damage):
    command(*ANN_ALONE)
    run_sql(data_folder, f"UPDATE {damage}")
    command(*ANN_ALONE)
    listed = command("games")
    assert (listed.status, len(listed.out.splitlines())) == (0, 2)
    assert "You drew" in command("play", "--resume", 2, typed="d\n").out
    assert command("games", "delete", 1).status == 0


def test_a_failing_bot_stops_no_game(command, monkeypatch, caplog, data_folder):
    monkeypatch.setattr("thirtyone.table.bot_moves.table_bot", lambda *_: lambda view: 1 / 0)
    assert command(*BOTS_ALONE).status == 0
    assert run_sql(data_folder, "SELECT winner IS NOT NULL FROM games") == [(1,)]
    assert caplog.text.count("A bot failed with ZeroDivisionError") == 1


def test_a_file_that_cannot_be_finished_is_removed(tmp_path):
    stopped = run_capped({"FSIZE": 100}, "rules", "-o", tmp_path / "house.toml")
    assert (stopped.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "cannot write" in stopped.stderr


def test_a_backup_is_never_written_over_a_file_or_made_of_a_damaged_database(command, data_folder, tmp_path):
    copy = tmp_path / FILE_NAME
    assert_refused(command("backup", copy), "there is no")
    command(*BOTS_ALONE)
    assert command("backup", copy).status == 0
    assert saved_log(tmp_path) == saved_log(data_folder)
    assert_refused(command("backup", copy), "already exists")
    assert_refused(command("backup", tmp_path / "missing" / "copy.db"), "copy.db")
    sound = (data_folder / FILE_NAME).read_bytes()
    (data_folder / FILE_NAME).write_bytes(sound[:-4096] + bytes(4096))
    assert_refused(command("backup", tmp_path / "second.db"), "damaged")
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]
