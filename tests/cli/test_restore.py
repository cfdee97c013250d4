"""`thirtyone restore`, and what happens to a backup that is copied into place by hand."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from harness.checks import assert_refused
from harness.databases import damaged, foreign, newer, run_sql
from harness.servers import Server
from thirtyone.storage.database import FILE_NAME, VERSION
from thirtyone.storage.lock import lock_folder
from thirtyone.storage.store import Store
from thirtyone.storage.tables import saved_games

SAMPLES = Path(__file__).parents[1] / "formats"
PLAY = ("play", "bot:steady", "bot:steady", "--seed", "1")
GROW = "CREATE TABLE filler AS SELECT randomblob(20000)"
RUNS_SQL = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript(sys.argv[2])
print(flush=True)
sys.stdin.read()
"""
KILLED_AT_STEP = """
import os, sys
from pathlib import Path
from thirtyone.storage.restore import restore

left = int(sys.argv[3])

def count(event, _):
    global left
    left -= event in ("open", "os.rename", "os.remove", "os.mkdir", "sqlite3.connect")
    if not left:
        os._exit(9)

sys.addaudithook(count)
restore(Path(sys.argv[1]), Path(sys.argv[2]))
"""


@contextmanager
def other_program(path, script):
    """Run SQL in another process, which keeps the file open and is killed at the end."""
    arguments = [sys.executable, "-c", RUNS_SQL, path, script]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield
        finally:
            process.kill()


def crash_after(folder, script):
    with other_program(folder / FILE_NAME, script):
        pass
    assert (folder / f"{FILE_NAME}-wal").stat().st_size


def back_up_as_earlier_versions_did(folder, copy):
    with closing(sqlite3.connect(folder / FILE_NAME)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob(f"{FILE_NAME}*") if not path.name.endswith("-shm")}


@pytest.fixture
def backup(command, tmp_path):
    """A backup of one game, from a folder that has two by now."""
    command(*PLAY)
    assert command("backup", tmp_path / "backup #1.db").status == 0
    command(*PLAY)
    return tmp_path / "backup #1.db"


def test_a_restore_after_a_crash_keeps_what_it_replaces_and_can_be_undone(command, data_folder, backup):
    crash_after(data_folder, GROW)
    wanted, done = dump(backup), command("restore", backup)
    [kept] = data_folder.glob("thirtyone-replaced-*")
    assert (done.status, str(kept) in done.out, dump(data_folder / FILE_NAME)) == (0, True, wanted)
    assert len(command("games").out.splitlines()) == 1
    assert command("restore", kept).status == 0
    assert run_sql(data_folder, "SELECT count(*) FROM games, filler") == [(2,)]
    assert len(list(data_folder.glob("thirtyone-replaced-*"))) == 2
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_is_read_from_a_pipe(data_folder, backup):
    arguments = [sys.executable, "-m", "thirtyone", "restore", "-"]
    cut_short = subprocess.run(arguments, input=backup.read_bytes()[:-4096], capture_output=True)
    assert (cut_short.returncode, b"damaged" in cut_short.stderr) == (1, True)
    assert run_sql(data_folder, "SELECT count(*) FROM games") == [(2,)]
    done = subprocess.run(arguments, input=backup.read_bytes(), capture_output=True, check=True)
    assert b"erased" in done.stdout and dump(data_folder / FILE_NAME) == dump(backup)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_format_is_restored_into_a_new_folder(command, tmp_path, version):
    backup = shutil.copy(SAMPLES / f"database-{version}.db", tmp_path)
    done = command("restore", backup, "--data", tmp_path / "new")
    assert (done.status, "kept" in done.out) == (0, False)
    assert "李雷" in command("games", "--data", tmp_path / "new").out


def test_a_damaged_database_is_replaced_and_kept_with_its_log(command, data_folder, backup):
    crash_after(data_folder, GROW)
    shutil.copy(backup, data_folder / FILE_NAME)
    before = files(data_folder)
    assert command("restore", backup).status == 0
    assert {path.read_bytes() for path in data_folder.glob("thirtyone-replaced-*")} == set(before.values())
    damaged(data_folder)
    assert command("restore", backup).status == 0
    assert dump(data_folder / FILE_NAME) == dump(backup)


def test_a_file_that_comes_with_its_own_log_is_restored_whole(command, data_folder, backup, tmp_path):
    crash_after(data_folder, GROW)
    assert command("restore", data_folder / FILE_NAME, "--data", tmp_path / "new").status == 0
    assert run_sql(tmp_path / "new", "SELECT count(*) FROM filler") == [(1,)]


def test_a_file_that_is_no_sound_backup_changes_nothing(command, data_folder, backup, tmp_path):
    before, sound, file = files(data_folder), backup.read_bytes(), tmp_path / FILE_NAME
    assert_refused(command("restore", file), FILE_NAME)
    for make, cause in (newer, "newer version"), (foreign, "not a file that"), (damaged, "damaged"):
        make(tmp_path)
        assert_refused(command("restore", file), cause)
        file.unlink()
    for data in b"", sound[:-4096], sound[:-4096] + bytes(4096):
        file.write_bytes(data)
        assert_refused(command("restore", file), "damaged")
    assert files(data_folder) == before


def test_a_restore_and_a_server_exclude_each_other(command, data_folder, backup):
    with Server(data_folder):
        assert_refused(command("restore", backup), "already using")
    with lock_folder(data_folder):
        assert_refused(command("serve", "--port", 0, "--open"), "a restore")
    assert run_sql(data_folder, "SELECT count(*) FROM games") == [(2,)]


@pytest.mark.parametrize("copied_over", [False, True])
def test_a_restore_is_refused_while_another_program_has_the_database_open(command, data_folder, backup, copied_over):
    with other_program(data_folder / FILE_NAME, GROW):
        if copied_over:
            shutil.copy(backup, data_folder / FILE_NAME)
        before = files(data_folder)
        assert_refused(command("restore", backup), "another program")
        assert files(data_folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows locks other bytes of the file")
def test_a_server_of_an_earlier_version_keeps_its_folder(command, data_folder, backup):
    with other_program(data_folder / "server.lock", "BEGIN EXCLUSIVE"):
        assert_refused(command("restore", backup), "already using")
        assert_refused(command("serve", "--port", 0), "already using")


@pytest.mark.slow
def test_a_restore_that_is_killed_at_any_step_leaves_the_old_games_or_the_new(command, data_folder, backup, tmp_path):
    crash_after(data_folder, GROW)
    old, new, seen = dump(shutil.copytree(data_folder, tmp_path / "old") / FILE_NAME), dump(backup), set()
    for step in range(1, 100):
        folder = shutil.copytree(data_folder, tmp_path / str(step))
        if subprocess.run([sys.executable, "-c", KILLED_AT_STEP, backup, folder, str(step)]).returncode == 0:
            break
        assert command("games", "--data", folder).status == 0
        found = dump(folder / FILE_NAME)
        assert found == old or (found == new and [*map(dump, folder.glob("thirtyone-replaced-*"))] == [old])
        seen.add(found == new)
        assert command("restore", backup, "--data", folder).status == 0
    assert seen == {False, True}


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_the_files_to_the_folders_owner(command, data_folder, backup):
    os.chown(data_folder, 12345, 12345)
    assert command("restore", backup).status == 0
    assert {(data_folder / name).stat().st_uid for name in (FILE_NAME, "server.lock")} == {12345}


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize(
    ("since", "script"),
    [
        ("SELECT 1", GROW),
        ("CREATE TABLE filler AS SELECT 1 AS number", "UPDATE filler SET number = 2"),
        ("UPDATE games SET number = 7", "UPDATE games SET winner = NULL"),
    ],
)
def test_a_backup_that_is_copied_beside_an_old_log_is_noticed(command, data_folder, tmp_path, earlier, since, script):
    backup = tmp_path / "backup.db"
    command(*PLAY)
    # A log that writes only to free pages does no harm, and is not noticed.
    run_sql(data_folder, "VACUUM")
    back_up_as_earlier_versions_did(data_folder, backup) if earlier else command("backup", backup)
    run_sql(data_folder, since)
    crash_after(data_folder, script)
    shutil.copy(backup, data_folder / FILE_NAME)
    before = files(data_folder)
    for arguments in ("games",), ("backup", tmp_path / "second.db"), ("serve", "--port", 0):
        assert_refused(command(*arguments), "thirtyone restore")
    assert files(data_folder) == before
    # It may have been moved there, and be the only copy.
    assert command("restore", data_folder / FILE_NAME).status == 0
    assert dump(data_folder / FILE_NAME) == dump(backup)


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("script", ["UPDATE games SET winner = NULL", GROW, f"{GROW}; VACUUM; VACUUM; VACUUM"])
def test_a_restored_backups_own_log_raises_no_alarm_after_a_power_cut(command, data_folder, tmp_path, earlier, script):
    command(*PLAY)
    (restored := tmp_path / "restored").mkdir()
    path, log = restored / FILE_NAME, restored / f"{FILE_NAME}-wal"
    back_up_as_earlier_versions_did(data_folder, path) if earlier else command("backup", path)
    crash_after(restored, f"PRAGMA journal_mode = WAL; {script}")
    main, whole = path.read_bytes(), log.read_bytes()
    dump(path)
    # A checkpoint may have got part of the way, and the log may end early or in rubbish.
    states = [(main[:4096] + path.read_bytes()[4096:], whole), (path.read_bytes()[:4096] + main[4096:], whole)]
    for end in range(0, len(whole), len(whole) // 10):
        states += [(main, whole[:end]), (main, whole[:end].ljust(len(whole), b"\7"))]
    for database, logged in states:
        path.write_bytes(database)
        log.write_bytes(logged)
        with Store(restored) as store:
            assert len(store.read(saved_games)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="closing a file drops its locks only on Unix")
def test_opening_the_database_again_keeps_the_first_connections_lock(data_folder):
    with Store(data_folder) as first:
        first.write(lambda db: db.execute(GROW))
        with Store(data_folder):
            # Were the lock gone, this would take itself for the last connection and delete the log.
            read = (
                "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('SELECT * FROM games'); db.close()"
            )
            subprocess.run([sys.executable, "-c", read, first.path], check=True)
            assert (data_folder / f"{FILE_NAME}-wal").exists()
