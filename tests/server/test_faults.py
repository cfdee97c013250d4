import asyncio
import gc
import json
import random
import socket
import threading
import weakref
from contextlib import closing

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from harness.clients import HELLO, SEEDED, SHORT, Client, in_turn, play_to_the_end, two_playing
from harness.servers import ROOMY, Server
from thirtyone import Rules
from thirtyone.protocol.common import Hello
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.registry import House
from thirtyone.rooms.table_room import Room
from thirtyone.storage.batch_writer import Scribe
from thirtyone.storage.store import Change, Store
from thirtyone.table.table import Table

FAULTS = """
from thirtyone.storage.database import StorageError
from thirtyone.storage.store import Store

def save(self, changes, save=Store.save):
    if (self.path.parent / "full").exists():
        raise StorageError(self.path, "the disk is full")
    save(self, changes)

def bot_move(self, bot_move=Table.bot_move):
    if self.roster.members[0].name == "Jinx":
        raise ValueError("-".join(["my", "cards"]))
    return bot_move(self)

Store.save, Table.bot_move = save, bot_move
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("faulty"), 500, ROOMY | {"stalled_seconds": 1}, None, SEEDED + FAULTS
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


def test_a_failing_bot_stops_no_game_and_tells_no_cards(faulty):
    jinx = faulty.new_table("Jinx", bots=["steady", "steady"], rules=SHORT, start=True)
    play_to_the_end([jinx], random.Random(3))
    jinx.ask("sit", seated=False)
    jinx.send("start", after=1)
    assert jinx.ask("skip") is None
    assert (jinx.view["game"], jinx.view["phase"]) == (2, "over")
    assert "A bot failed with ValueError" in faulty.log.read_text()
    assert "my-cards" not in faulty.log.read_text()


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


def test_a_room_keeps_up_with_the_disk_when_a_commit_is_cancelled(tmp_path):
    release = threading.Event()

    async def scene(store):
        scribe = Scribe(store)
        room = Room(Table.new("browser", Rules()), scribe)
        busy = asyncio.create_task(scribe.call(lambda _: release.wait()))
        commit = asyncio.create_task(room.commit(room.table.add_person("Ann")))
        await asyncio.sleep(0)
        commit.cancel()
        release.set()
        await asyncio.wait([busy, commit])
        scribe.close()
        assert commit.cancelled()
        return room.table

    with Store(tmp_path) as store:
        table = asyncio.run(scene(store))
        assert store.load(table.id, "browser").roster == table.roster
        assert table.present


def test_a_closed_room_is_freed_with_no_search_for_cycles(tmp_path):
    async def scene(house):
        async with house.visit(table.id) as room:
            guest = Guest("stranger", None)
            await room.enter(guest, Hello(1, "s" * 22))
            room.exit(guest)
        left = weakref.ref(room)
        del room
        while house.rooms:
            await asyncio.sleep(0)
        house.scribe.close()
        return left()

    table = Table.new("browser", Rules()).add_person("Ann").add_bot("steady").start()
    gc.disable()
    try:
        with Store(tmp_path) as store:
            store.save([Change(None, table)])
            assert asyncio.run(scene(House(store, 1, 1, speed=1000))) is None
    finally:
        gc.enable()
