import json
import random
import socket
from contextlib import closing

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from harness.clients import HELLO, SHORT, Client, in_turn, play_to_the_end, two_playing
from harness.databases import FillableStore
from harness.games import SEED
from harness.servers import ROOMY, Server


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("faulty"), 500, ROOMY | {"stalled_seconds": 1}, seed=SEED, store=FillableStore
    ) as server:
        yield server


@pytest.fixture
def full(faulty):
    """While this file exists, nothing can be saved."""
    yield faulty.folder / "full"
    (faulty.folder / "full").unlink(missing_ok=True)


def test_nobody_hears_of_a_move_that_was_not_saved(faulty, full):
    mover, other = in_turn(*two_playing(faulty))
    before = other.view
    full.touch()
    refusal = mover.move("draw", id="again")
    assert refusal["code"] == "storage"
    assert str(faulty.folder) not in refusal["message"]
    assert faulty.http("/api/tables", {"name": "Ann", "secret": "s" * 22})[0] == 503
    other.settle()
    assert (other.view, len(mover.view["hand"])) == (before, 3)
    full.unlink()
    assert mover.move("draw", id="again") is None


def test_a_bot_waits_for_the_disk_and_then_plays(faulty, full):
    _, _, body = faulty.http(
        "/api/tables",
        {"name": "Ann", "secret": HELLO["secret"], "bots": ["beginner"], "settings": {"timer": 15}, "start": True},
    )
    full.touch()
    ann = Client(faulty, json.loads(body)["id"], HELLO["secret"])
    position = ann.view["position"]
    assert ann.until(lambda frame: frame["type"] == "refused")["code"] == "storage"
    full.unlink()
    ann.wait_for(lambda: ann.view["position"] > position)
    ann.socket.close()


def deaf_guest(host):
    """It asks for megabytes of answers, and reads none."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    raw.settimeout(30)
    raw.connect(("127.0.0.1", host.server.port))
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{host.server.port}/api/tables/{host.table_id}/socket"))
    protocol.send_request(protocol.connect())
    raw.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(raw.recv(4096))
    for message in [HELLO, *[{"type": "leave"}] * 4000, {"type": "join", "name": "Deaf"}]:
        protocol.send_text(json.dumps(message).encode())
    raw.sendall(b"".join(protocol.data_to_send()))
    host.wait_for(lambda: host.table["members"][-1]["name"] == "Deaf")
    return closing(raw)


def test_a_client_that_never_reads_does_not_hold_up_its_table(server):
    ann = server.new_table(bots=["beginner"], rules=SHORT, start=True)
    with deaf_guest(ann):
        play_to_the_end([ann], random.Random(4))


def test_a_client_that_never_reads_is_dropped(faulty):
    ann = faulty.new_table()
    with deaf_guest(ann):
        ann.wait_for(lambda: not ann.member("Deaf")["here"])
