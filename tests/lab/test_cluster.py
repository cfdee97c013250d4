"""A real Dask scheduler, with workers in processes of their own."""

import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import reduce

import pytest
from distributed import LocalCluster

from harness.processes import figures, wait_until
from harness.weights import contrary_weights
from thirtyone import Rules
from thirtyone.lab import workers
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.match import Match, Tally

pytestmark = pytest.mark.slow
# The first worker to get this far says who it is and waits there, so it is sure to be killed with work in hand.
BAIT = """
decisions = 0

def bait(view):
    global decisions
    decisions += 1
    if decisions == 300 and "VICTIM" in os.environ:
        try:
            with open(os.environ["VICTIM"], "x") as file:
                file.write(str(os.getppid()))
            time.sleep(120)
        except FileExistsError:
            pass
    return dice(view)
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, its workers by process id, and the file in which the victim names itself."""
    folder = tmp_path_factory.mktemp("workers")
    with ExitStack() as stack:
        local = stack.enter_context(
            LocalCluster(
                n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False}
            )
        )
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += [
            "--no-nanny",
            "--no-dashboard",
            "--nthreads=2",
            "--host=127.0.0.1",
            "--dashboard-address=127.0.0.1:0",
        ]
        settings = os.environ | {"VICTIM": str(folder / "victim")}
        processes = {}
        for _ in range(2):
            process = stack.enter_context(
                subprocess.Popen(command, cwd=folder, env=settings, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            processes[process.pid] = process
        wait_until(lambda: len(local.scheduler.workers) == 2)
        yield local.scheduler_address, processes, folder / "victim"


def test_a_worker_is_killed_and_none_has_the_bots_file(cluster, bots_file):
    address, processes, victim = cluster
    bots_file.write_text(bots_file.read_text() + BAIT)
    match = Match(Rules(), 3, (read_entrant("bots.py:bait"), read_entrant("greedy")), 7, 60)
    bots_file.unlink()
    with ThreadPoolExecutor(1) as background:
        played = background.submit(reduce, Tally.plus, workers.play_match(match, 1, address))
        processes[int(wait_until(lambda: victim.exists() and victim.read_text()))].kill()
        assert played.result(120) == reduce(Tally.plus, workers.play_match(match, 1))


def test_built_in_bots(cluster, command):
    line = ["arena", "steady", "greedy", "--games", 400, "--seed", 1, "--json"]
    assert figures(command(*line).out) == figures(command(*line, "--scheduler", cluster[0]).out)


@pytest.mark.parametrize("keep_records", [False, True])
def test_no_worker_has_the_experts_folder(cluster, tmp_path, keep_records):
    folder = contrary_weights(tmp_path / "weights")
    match = Match(Rules(), 2, (read_entrant(f"expert:{folder}"), read_entrant("expert")), 7, 4, keep_records)
    shutil.rmtree(folder)
    here = reduce(Tally.plus, workers.play_match(match, 1))
    assert reduce(Tally.plus, workers.play_match(match, 1, cluster[0])) == here


def test_a_failure_comes_back_with_its_traceback_and_record(cluster, command, bots_file):
    status, _, err = command("arena", "bots.py:raises", "greedy", "--seed", 1, "--scheduler", cluster[0])
    assert status == 1 and "raise LookupError" in err
    assert any(bots_file.parent.glob("failure-*.json"))


def test_a_bot_that_crashes_spares_the_worker(cluster, command, bots_file):
    line = ["greedy", "--games", 2, "--scheduler", cluster[0]]
    assert "died" in command("arena", "bots.py:crashes", *line).err
    assert command("arena", "bots.py:chatty", *line).status == 0


def test_a_tournament(cluster, command, bots_file):
    line = ["tournament", "bots.py:dice", "bots.py:crashes", "greedy", "--games", 8, "--seed", 1, "--json"]
    here, there = (figures(command(*line, *more).out) for more in ([], ["--scheduler", cluster[0]]))
    assert here["bots"] == there["bots"] and "status 1" in there["bots"][-1]["retired"]


def test_no_scheduler(command, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        status, _, err = command("arena", "greedy", "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert status == 1 and "tcp://127.0.0.1" in err
