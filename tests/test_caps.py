"""Input past each stated limit is refused by name, within a cap on memory and CPU time."""

import json
import socket
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from harness.faults import MODEST, capped
from harness.games import record_with
from harness.launch import run, run_capped
from harness.servers import Server
from thirtyone import Rules

RECORD = record_with(Rules(), ["KS 9H 2C", "4C 6D 7S"])
DEEP = 900  # Under Python's own limit, so that it gets past the parser and reaches our code.


def record(**changes):
    return json.dumps(RECORD | changes)


def nested_as(key):
    return record(**{key: "HERE"}).replace('"HERE"', "[" * DEEP + "]" * DEEP)


@pytest.fixture
def huge(tmp_path):
    """Far past the cap on memory, and sparse, so it takes no disk."""
    with (tmp_path / "huge.py").open("wb") as file:
        file.truncate(2 * MODEST["DATA"])
    return tmp_path / "huge.py"


def assert_refused(stopped, cause):
    [line] = stopped.stderr.splitlines()
    assert stopped.returncode == 2
    assert cause in line
    # The longest lists every house rule. None repeats the input.
    assert len(line) < 500


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "[" * 4_000_000, "nested too deeply"),
        (lambda: '{"a":' * 900_000, "nested too deeply"),
        (lambda: nested_as("log"), "step 1"),
        (lambda: nested_as("rules"), "rules are a table"),
        (lambda: record(version="HERE").replace('"HERE"', "9" * 4_000_000), "a number is too long"),
        (lambda: record(players=["Ann"] * 500_000), "2 to 9 players"),
        (lambda: record(players=["Ann", "o" * 4_000_000]), "1 to 100 characters"),
        (lambda: record(rules={f"a{number}": 1 for number in range(300_000)}), "unknown option"),
        (lambda: record(rules={"lives": "9" * 4_000_000}), "from 1 to 20"),
        (lambda: record(log=["deal " + "AH " * 1_500_000]), "2000 characters"),
        (lambda: record(log=[*RECORD["log"], *["knock"] * 500_000]), "step 4"),
    ],
)
def test_a_record(tmp_path, make, cause):
    (tmp_path / "game.json").write_text(make())
    assert_refused(run_capped(MODEST, "replay", tmp_path / "game.json"), cause)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("lives = " + ("[" * 99 + "\n") * 190, "nested too deeply", id="deep"),
        pytest.param("a." * 9000 + "a = 1", "longer than 300", id="dotted"),
        pytest.param("".join(f"[{n}.{'a.' * 140}a]\n" for n in range(65)), "unknown option", id="tables"),
    ],
)
def test_a_rules_file(tmp_path, text, cause):
    (tmp_path / "house.toml").write_text(text)
    assert_refused(run_capped(MODEST, "rules", "--rules", tmp_path / "house.toml"), cause)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("replay {}", "5 MB"), ("replay /dev/zero", "5 MB"), ("rules --rules {}", "20 KB"), ("arena {}:f steady", "5 MB")],
)
def test_a_huge_file(huge, line, cause):
    assert_refused(run_capped(MODEST, *(word.format(huge) for word in line.split())), cause)


def test_cards():
    assert_refused(run_capped(MODEST, "score", "ace " * 30_000), "2000 characters")
    # The character that grows most when it is normalised.
    assert_refused(run_capped(MODEST, "score", "\ufdfa" * 2000), "is not a card")


def test_a_line_typed_at_the_table(huge):
    with huge.open() as keyboard:
        stopped = run_capped(MODEST | {"CPU": 8}, "play", "Ann", "--seed", 1, stdin=keyboard)
    assert (stopped.returncode, stopped.stderr) == (0, "")
    assert "Saved" in stopped.stdout


def test_messages_and_requests(tmp_path):
    with Server(tmp_path / "data", 0.01, faults=[capped(MODEST)]) as server:
        ann = server.new_table()
        for deep in ("[" * 4000, '{"a":' * 800):
            ann.socket.send('{"type": "ping", "x": ' + deep)
            assert ann.until(lambda frame: frame["type"] == "refused")["code"] == "bad_message"
            assert server.http("/api/tables", b'{"x": ' + deep.encode())[0] == 400
        with pytest.raises(ConnectionClosed):
            ann.socket.send(b" " * 1000 for _ in range(200_000))
        for start in ("POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999999\r\n\r\n", "GET /"):
            with socket.create_connection(("127.0.0.1", server.port), 30) as raw:
                raw.sendall(start.encode() + b"a" * 70_000)
                assert raw.recv(12).split()[1] in (b"413", b"400")
        assert server.new_table().ask("add_bot", level="beginner") is None
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    ("greedy", "status"), [(partial(bytearray, 150_000_000), 1), (partial(sum, range(10**15)), -9)]
)
def test_the_caps_bite(greedy, status):
    assert run(capped(MODEST | {"CPU": 1}), greedy).returncode == status
