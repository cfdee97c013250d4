"""A real server whose worker is busy, or is killed. How long things take is for the benchmarks."""

import json
import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from harness import faults
from harness.clients import SHORT, Client, play_to_the_end, record_of
from harness.databases import add_room
from harness.games import SEED
from harness.processes import has_ended, wait_until
from harness.servers import DIRECT, Server
from harness.tables import ANN, SECRET, long_table, skipping_experts
from thirtyone.storage import tables
from thirtyone.storage.store import Store

pytestmark = pytest.mark.slow


@pytest.fixture
def own(tmp_path):
    with Server(tmp_path / "data", seed=SEED, faults=[faults.heeding_ctrl_c]) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def workers(server):
    return [
        child for child in psutil.Process(server.process.pid).children() if "processes.jobs" in str(child.cmdline())
    ]


def reloaded(client):
    again = Client(client.server, client.table_id, client.secret)
    again.wait_for(lambda: again.view)
    again.socket.close()
    return again.view


def play_an_expert(server):
    play_to_the_end([server.new_table(bots=["expert"], rules=SHORT, start=True)], random.Random(1))


def test_long_skips_hold_up_neither_their_own_tables_nor_any_other(own):
    hosts = [skipping_experts(own) for _ in range(6)]
    for host in hosts:
        wait_until(lambda host=host: reloaded(host)["position"] > 30)
        host.settle()
    play_an_expert(own)
    assert [reloaded(host)["winner"] for host in hosts] == [None] * 6


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_the_server_stops_during_long_skips_and_leaves_no_worker(own, stop):
    host = [skipping_experts(own) for _ in range(6)][-1]
    position = wait_until(lambda: (at := reloaded(host)["position"]) > 30 and at)
    [worker] = workers(own)
    own.process.send_signal(signal.Signals[stop])
    own.process.wait(30)
    wait_until(lambda: has_ended(worker))
    assert stop == "SIGKILL" or own.log.read_text() == ""
    with Store(own.folder) as store:
        table = store.read(tables.load_table, host.table_id, "browser")
    assert table.in_play and table.position >= position


def test_a_skip_and_an_expert_go_on_when_the_worker_is_killed(own):
    host = skipping_experts(own)
    wait_until(lambda: reloaded(host)["position"] > 30)
    [worker] = workers(own)
    worker.kill()
    wait_until(lambda: "another takes its place" in own.log.read_text())
    position = reloaded(host)["position"]
    play_an_expert(own)
    wait_until(lambda: reloaded(host)["position"] > position + 100)
    host.settle()
    assert not [frame for frame in host.frames if frame["type"] == "refused"]


def test_other_tables_play_on_beside_the_record_and_the_reviews_of_a_long_game(own):
    # Reviewing the longer game would take minutes, and the shorter one's review outlasts the other table's moves too.
    table, reviewed = long_table(10_000), long_table(1_500)
    with Store(own.folder) as store:
        for each in table, reviewed:
            store.write(add_room, each, ANN)
    ann = Client(own, table.id, SECRET)
    ann.wait_for(lambda: ann.view and not ann.view["more"])
    assert sum(len(frame.get("events", ())) for frame in ann.frames) == len(table.game.view(0).events)
    assert record_of(ann) == (200, table.game.record())
    url = f"{own.url}/api/tables/{reviewed.id}/games/1/review/0"
    with DIRECT.open(url, timeout=60) as abandoned:
        assert "progress" in json.loads(abandoned.readline())
    with DIRECT.open(url, timeout=60) as response:
        assert "progress" in json.loads(response.readline())
        with ThreadPoolExecutor() as pool:
            rest = pool.submit(response.readlines)
            host = own.new_table(bots=["expert"], rules={"lives": 20}, start=True)
            # The expert needs the worker that the review has, and moves three times before the review ends.
            for _ in range(3):
                host.wait_for(lambda: host.ask("read", game=1, rounds=99) or host.to_move)
                assert host.move("take", discard=host.view["hand"][0]) is None
            assert not rest.done()
        assert "review" in json.loads(rest.result()[-1])
    assert own.log.read_text() == ""
