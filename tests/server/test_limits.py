import json
import random

import pytest
from websockets.exceptions import ConnectionClosed

from harness.clients import HELLO, eventually, first_answer, settle
from harness.games import SEED
from harness.servers import ROOMY, Server
from thirtyone.protocol.names import MAX_NAME
from thirtyone.rooms.limits import Limits
from thirtyone.table.roster import MAX_MEMBERS

NEW = {"name": "Ann", "secret": "s" * 22}


@pytest.fixture(scope="module")
def tight(tmp_path_factory):
    """The header of a proxy on loopback gives each test an address of its own."""
    limits = {
        "messages_a_second": 0.01,
        "message_burst": 10,
        "connections_per_table": 2,
        "connections_per_address": 3,
        "connections": 5,
        "new_tables_an_hour": 3,
        "requests_a_minute": 10**6,
    }
    with Server(tmp_path_factory.mktemp("tight"), limits=limits) as server:
        yield server


def behind(address):
    return {"x-forwarded-for": address}


def make_table(server, address):
    status, _, body = server.http("/api/tables", NEW, behind(address))
    return status, json.loads(body)


def close_of(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(30)
    return closed.value.rcvd


def test_connections_to_a_table_from_an_address_and_in_all(tight):
    one, two, three = (make_table(tight, "192.0.2.1")[1]["id"] for _ in range(3))
    for table_id, address, refusal in [
        (one, "192.0.2.1", None),
        (one, "192.0.2.1", None),
        (one, "192.0.2.2", "This table has 2 connections"),
        (two, "192.0.2.1", None),
        (two, "192.0.2.1", "Your address has 3 connections"),
        (two, "192.0.2.3", None),
        (three, "192.0.2.3", None),
        (three, "192.0.2.4", "This server has 5 connections"),
    ]:
        # A refusal that comes before the hello would race with it.
        hello = None if refusal and "table" not in refusal else HELLO
        answer = first_answer(tight, table_id, hello, additional_headers=behind(address))
        if refusal:
            assert (answer["code"], answer["final"]) == ("limit", False)
            assert refusal in answer["message"]
        else:
            assert answer["type"] == "table"
    tight.hang_up()
    eventually(lambda: first_answer(tight, one, additional_headers=behind("192.0.2.1"))["type"] == "table")
    tight.hang_up()


def test_new_tables_are_counted_by_household(tight):
    answers = [make_table(tight, f"2001:db8::{n}") for n in range(1, 5)]
    assert [status for status, _ in answers] == [201, 201, 201, 429]
    assert "3 tables in an hour" in answers[-1][1]["message"]
    assert make_table(tight, "2001:db8:1::1")[0] == 201


def test_the_rate_of_messages(tight):
    ann = tight.new_table()
    for _ in range(9):
        ann.send("ping")
    refusal = ann.until(lambda frame: frame["type"] == "refused")
    assert (refusal["code"], refusal["final"]) == ("limit", False)
    assert close_of(ann.socket).code == 1008


def test_the_wait_for_a_hello_and_the_rate_of_requests(tmp_path):
    with Server(tmp_path / "data", limits=ROOMY | {"hello_seconds": 0.05, "requests_a_minute": 2}) as server:
        assert "say hello within" in first_answer(server, "any", None)["message"]
        answers = [server.http("/api/catalogue") for _ in range(4)]
        assert (answers[0][0], answers[-1][0]) == (200, 429)
        assert b"2 requests in a minute" in answers[-1][2]
        assert server.http("/")[0] == 200


def test_the_size_of_a_message(still):
    ann, limit = still.new_table(), Limits.message_bytes
    assert ann.ask("ping", padding="x" * (limit - 40)) is None
    refusal = ann.ask("join", name="x" * limit)
    assert refusal["code"] == "too_large"
    assert str(limit) in refusal["message"]
    assert still.http("/api/tables", NEW | {"padding": "x" * limit})[0] == 413
    ann.send("join", name="x" * 4 * limit)
    close = close_of(ann.socket)
    assert close.code == 1009
    assert str(limit) in close.reason


def test_names_and_the_size_of_a_company(still):
    ann = still.new_table()
    guest = ann.guest()
    for name in ("x" * (MAX_NAME + 1), " \u202e", "ANN"):
        assert guest.ask("join", name=name)["code"] == "name"
    for number in range(MAX_MEMBERS - 1):
        ann.guest(f"{number:x>{MAX_NAME}}").socket.close()
    assert guest.ask("join", name="Ben")["code"] == ann.ask("add_bot", level="beginner")["code"] == "full"
    assert sum(member["seated"] for member in ann.table["members"]) == 9


@pytest.mark.parametrize(
    "text",
    [
        *("", "{", "[]", "null", '{"type": "dance"}', '{"type": "move"}', b"\xff\xfe", json.dumps(HELLO)),
        *('{"type": "join", "name": "\\ud800"}', '{"type": "rules", "rules": {"preset": 3}}'),
        *('{"type": "rules", "rules": {"lives": 1e999}}', '{"type": "settings", "settings": {"timer": 1}}'),
        pytest.param('{"type": "ping", "x": ' + "[" * 4000, id="deep"),
    ],
)
def test_a_bad_message_is_refused_and_the_connection_goes_on(still, text):
    ann = still.new_table()
    ann.socket.send(text)
    assert ann.until(lambda frame: frame["type"] == "refused")["code"] == "bad_message"
    assert ann.ask("add_bot", level="beginner") is None
    assert still.http("/api/tables", text if isinstance(text, bytes) else text.encode())[0] == 400


def test_a_family_behind_one_address_is_well_inside_the_defaults(tmp_path):
    """Twelve people, each with a second tab and three reloads, at once; then a lap of a game."""
    with Server(tmp_path / "data", 0.01, {}, seed=SEED) as server:
        ann = [server.new_table() for _ in range(10)][-1]
        family = [ann, *(ann.guest(f"Cousin {number}") for number in range(11))]
        tabs = [ann.guest(secret=each.secret) for each in family]
        for each in family * 3:
            assert server.http("/api/catalogue")[0] == 200
            each.socket.close()
            each.connect()
        ann.ask("start", after=0)
        settle(*family)
        mover, rng = ann, random.Random(5)
        for _ in range(12):
            mover = family[mover.view["turn"]]
            mover.settle()
            assert mover.move(rng.choice(mover.view["legal_moves"])) is None
        assert not [frame for each in family + tabs for frame in each.frames if frame["type"] == "refused"]
