"""Connections that never finish their request, or never read its answer."""

import select
import socket
from contextlib import ExitStack, suppress

import pytest

from harness.clients import first_answer
from harness.processes import wait_until
from harness.servers import ROOMY, Server

WHOLE = b"GET /api/catalogue HTTP/1.1\r\nHost: a\r\n\r\n"
HALF_A_BODY = b"HTTP/1.1\r\nHost: a\r\nContent-Length: 90\r\n\r\n{"
UNFINISHED = {
    "nothing": b"",
    "half a header": WHOLE[:30],
    "half a body": b"POST /api/tables " + HALF_A_BODY,
    "half a body that nobody reads": b"GET / " + HALF_A_BODY,
    "half a second request": WHOLE + b"POST /api/tables " + HALF_A_BODY,
}


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("hasty"), limits=ROOMY | {"request_seconds": 1, "stalled_seconds": 1}
    ) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture(scope="module")
def narrow(tmp_path_factory):
    limits = ROOMY | {"request_seconds": 3600, "connections_per_address": 3}
    with Server(tmp_path_factory.mktemp("narrow"), limits=limits) as server:
        yield server
    assert server.log.read_text() == ""


def opened(server, data):
    raw = socket.create_connection(("127.0.0.1", server.port), 30)
    with suppress(ConnectionError):
        raw.sendall(data)
    return raw


def is_closed(raw):
    try:
        while select.select([raw], [], [], 0)[0]:
            if not raw.recv(65536):
                return True
    except ConnectionError:
        return True
    return False


@pytest.mark.parametrize("data", UNFINISHED.values(), ids=UNFINISHED)
def test_an_unfinished_request_is_dropped(hasty, data):
    with opened(hasty, data) as raw:
        wait_until(lambda: is_closed(raw))


@pytest.mark.parametrize("before", [b"", WHOLE])
def test_trickling_a_request_buys_no_time(hasty, before):
    with opened(hasty, before + b"GET /") as raw, suppress(ConnectionError):
        wait_until(lambda: raw.send(b"a") and is_closed(raw))


def test_a_socket_and_a_connection_in_use_outlive_the_time_for_a_request(hasty):
    ann = hasty.new_table()
    with opened(hasty, b"") as busy, opened(hasty, b"") as idle:

        def ask_again():
            busy.sendall(WHOLE)
            assert not is_closed(busy)
            return is_closed(idle)

        wait_until(ask_again)
        ask_again()
    assert ann.ask("add_bot", level="beginner") is None


def test_a_client_that_reads_no_answer_is_dropped(hasty):
    with opened(hasty, b"") as raw, pytest.raises(ConnectionError):
        wait_until(lambda: raw.sendall(WHOLE * 100))


@pytest.mark.parametrize("kind", ["nothing", "half a header", "half a body"])
def test_unfinished_requests_count_against_their_address(narrow, kind):
    with ExitStack() as stack:
        ann = narrow.new_table()
        held = [stack.enter_context(opened(narrow, UNFINISHED[kind])) for _ in range(20)]
        wait_until(lambda: all(map(is_closed, held[2:])))
        assert not any(map(is_closed, held[:2]))
        # Neither that address nor another behind the same proxy is locked out by them.
        assert narrow.http("/")[0] == 200
        assert (
            first_answer(narrow, ann.table_id, additional_headers={"x-forwarded-for": "192.0.2.1"})["type"] == "table"
        )
        assert ann.ask("add_bot", level="beginner") is None
    narrow.hang_up()
