"""A real server against a real limit on its files, a real lock and real damage."""

import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import psutil
import pytest

from harness import faults
from harness.clients import Client, first_answer, in_turn, two_playing
from harness.databases import run_sql
from harness.games import SEED
from harness.servers import Server
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    # Windows has no uvloop, and the other tests' servers all have it.
    options = {"store": partial(Store, lock_wait=0.1), "faults": [faults.without("uvloop")]}
    with Server(tmp_path_factory.mktemp("own"), 0.01, seed=SEED, **options) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@contextmanager
def no_room(server):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("this system cannot limit the files of a running process")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    # Room for half a page, so the write is torn.
    process.rlimit(psutil.RLIMIT_FSIZE, ((server.folder / f"{FILE_NAME}-wal").stat().st_size + 2000, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.folder / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def restart(server):
    server.kill()
    server.start()


@pytest.mark.parametrize(("fault", "cause"), [(no_room, "may be full"), (locked, "another program has locked it")])
def test_a_move_is_refused_until_the_fault_is_gone(own, fault, cause):
    mover, other = in_turn(*two_playing(own))
    position = mover.view["position"]
    with fault(own):
        refusal = mover.move("knock")
        other.settle()
    assert (refusal["code"], refusal["final"]) == ("storage", False)
    assert cause in refusal["message"]
    assert cause in own.log.read_text()
    assert mover.view["position"] == other.view["position"] == position
    assert mover.move("draw") is None
    restart(own)
    mover.connect()
    assert (mover.view["position"], len(mover.view["hand"])) == (position + 1, 4)
    assert not [secret for secret in (mover.table_id, mover.secret, other.secret) if secret in own.log.read_text()]


def test_a_damaged_game_is_refused_for_good_and_the_others_go_on(own):
    (bad, _), good = two_playing(own), in_turn(*two_playing(own))[0]
    restart(own)
    run_sql(own.folder, "UPDATE steps SET step = CAST(step || x'ff' AS TEXT) WHERE table_id = ?", bad.table_id)
    steps = "SELECT hex(step) FROM steps WHERE table_id = ?"
    before = run_sql(own.folder, steps, bad.table_id)
    answer = first_answer(own, bad.table_id)
    assert (answer["code"], answer["final"]) == ("storage", True)
    assert answer["message"].endswith("this saved game is damaged; the others are not affected")
    assert Client(own, good.table_id, good.secret).move("draw") is None
    assert run_sql(own.folder, steps, bad.table_id) == before


def test_a_terminal_game_and_a_server_share_a_folder(own, command):
    mover = in_turn(*two_playing(own))[0]
    assert command("play", "Ann", "--seed", 1, "--data", own.folder, typed="d\n").status == 0
    assert mover.move("draw") is None
    assert "unfinished" in command("games", "--data", own.folder).out
