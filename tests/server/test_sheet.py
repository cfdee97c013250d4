"""The scorekeeper over the real server."""

import json
import random
import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import get_args

import pytest
from websockets.exceptions import InvalidStatus

from harness.checks import SHEET_ROUTES, api_routes
from harness.clients import CHANGES, SETUP, Reader, new_sheet
from harness.servers import ROOMY, Server
from thirtyone.protocol import sheet as messages
from thirtyone.protocol.calls import AskRulebook, NewSheet
from thirtyone.protocol.common import PROTOCOL
from thirtyone.protocol.sheet import Setup
from thirtyone.rooms.kept_room import RECEIPTS
from thirtyone.scoresheet.sheet import MAX_GAMES, MAX_ROUNDS
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store


def test_a_round_reaches_the_scoreboard(server):
    keeper = new_sheet(server)
    board = keeper.watcher()
    assert keeper.change("round", outcome={"losers": [1], "knocker": 1}) is None
    board.wait_for(lambda: board.sheet["position"] == 1)
    assert (board.sheet["lives"], board.sheet["dealer"]) == ([3, 1, 3], 1)
    assert board.sheet["rounds"][0]["lines"] == ["Bo knocked and was lowest: two tokens."]


def test_a_preview_changes_nothing(server):
    keeper = new_sheet(server)
    assert keeper.change("round", id="look", preview=True) is None
    [seen] = [frame for frame in keeper.frames if frame["type"] == "preview"]
    assert (seen["id"], seen["result"]["lives"]) == ("look", [3, 2, 3])
    assert keeper.watcher().sheet["position"] == 0


def test_two_keepers_who_enter_the_same_round_at_once_charge_once(server):
    one = new_sheet(server)
    other = Reader(server, one.table_id, one.secret)
    for name, keeper in ("one", one), ("other", other):
        keeper.send("round", id=name, position=0, **CHANGES["round"])
    one.settle()
    other.settle()
    assert [frame["code"] for frame in one.frames + other.frames if frame["type"] == "refused"] == ["stale"]
    assert one.watcher().sheet["lives"] == [3, 2, 3]


def test_only_the_keepers_link_with_the_keepers_secret_can_change_it(server):
    keeper = new_sheet(server)
    keeper.change("round")
    board, sheet_id = keeper.sheet["board"], keeper.table_id.removeprefix("sheets/")
    readers = [keeper.watcher(), keeper.watcher(keeper.secret), Reader(server, keeper.table_id)]
    for reader in readers:
        assert not reader.sheet["keeper"]
        assert {reader.change(type)["code"] for type in CHANGES} == {"host_only"}
        assert sheet_id not in json.dumps(reader.frames)
    for path in f"sheets/{board}", f"boards/{sheet_id}":
        first = Reader(server, path, keeper.secret).first
        assert (first["code"], first["final"]) == ("no_table", True)
    assert keeper.watcher().sheet["position"] == 1


def test_another_sites_page_is_refused(server):
    keeper, origin = new_sheet(server), "http://elsewhere.test"
    assert server.http("/api/sheets", {"secret": keeper.secret, "setup": SETUP}, {"origin": origin})[0] == 403
    for path in keeper.table_id, f"boards/{keeper.sheet['board']}":
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(f"/api/{path}/socket", origin=origin)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("sheets", {"secret": "short", "setup": SETUP}, "secret"),
        ("sheets", {"secret": "s" * 22, "setup": {"players": ["Ann", "ANN"]}}, "Two players"),
        ("sheets", {"secret": "s" * 22, "setup": {"players": ["A" * 5000]}}, "4096 bytes"),
        ("rulebook", {"rules": {"lives": 0}, "players": 2}, "Lives"),
    ],
)
def test_a_bad_request_is_told_its_cause(server, path, body, cause):
    status, _, answer = server.http(f"/api/{path}", body)
    assert status in (400, 413)
    assert cause in json.loads(answer)["message"]


def test_mangled_changes_are_refused_or_made_and_the_sheet_still_opens(server):
    keeper, rng = new_sheet(server), random.Random(0)
    odd = [None, -1, 0, 1, 2, 8, 10**30, 0.5, True, "", "cards", "blitz", "\ud800", [], [0], [0, 0], [1, 2], [[]], {}]
    odd += [["AS KS QS", "2C 3D 4H"], ["AS", "AS"], ["Ann", "Bo"], {"lives": 1}, {"deck": None}]
    shapes = {"round": ("outcome", messages.Outcome), "game": ("setup", Setup)}
    codes = set()
    for _ in range(500):
        type = rng.choice(["round", "round", *CHANGES])
        fields = {"preview": rng.random() < 0.3}
        if type in shapes:
            name, shape = shapes[type]
            fields[name] = CHANGES[type][name] | {rng.choice(shape.__struct_fields__): rng.choice(odd)}
        if rng.random() < 0.2:
            fields[rng.choice(["id", "position", *CHANGES[type]])] = rng.choice(odd)
        codes.add((keeper.change(type, **fields) or {}).get("code"))
    assert codes >= {None, "bad_message", "illegal", "stale"}
    for junk in "[" * 4000, "x" * 5000, b"\xff\xfe":
        keeper.socket.send(junk)
        assert keeper.receive()["code"] in ("bad_message", "too_large")
    server.hang_up()
    assert keeper.watcher().sheet["rounds"] == keeper.sheet["rounds"]


def test_a_change_sent_again_acts_once_across_a_restart_and_no_secret_is_kept(tmp_path):
    with Server(tmp_path / "data", public_url="https://cards.example.org") as server:
        keeper = new_sheet(server)
        for restart in False, True, False:
            assert keeper.change("round", id="once", position=0) is None
            assert (keeper.sheet["made"], keeper.sheet["lives"]) == ("once", [3, 2, 3])
            if restart:
                server.kill()
                server.start()
                keeper.connect()
        assert keeper.change("round", id="twice", position=0)["code"] == "stale"
        assert keeper.sheet["site"] == "https://cards.example.org"
    assert server.log.read_text() == ""
    assert not any(keeper.secret.encode() in path.read_bytes() for path in server.folder.iterdir())


def test_a_change_that_cannot_be_stored_is_told_to_nobody(tmp_path):
    with Server(tmp_path / "data", store=partial(Store, lock_wait=0)) as server:
        keeper = new_sheet(server)
        with closing(sqlite3.connect(server.folder / FILE_NAME, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "locked" in keeper.change("round", id="a")["message"]
        assert keeper.watcher().sheet["position"] == 0
        assert keeper.change("round", id="a") is None
        assert keeper.sheet["lives"] == [3, 2, 3]
    hidden = keeper.secret, keeper.sheet["board"], keeper.table_id.removeprefix("sheets/")
    assert not any(each in server.log.read_text() for each in hidden)


def test_the_limits(tmp_path):
    limits = {"new_tables_an_hour": 2, "connections_per_table": 2, "open_tables": 1}
    with Server(tmp_path / "data", limits=ROOMY | limits | {"messages_a_second": 0.01, "message_burst": 5}) as server:
        keeper = new_sheet(server)
        assert "1 score sheets open" in new_sheet(server).first["message"]
        assert server.http("/api/sheets", {"secret": keeper.secret, "setup": SETUP})[0] == 429
        assert [keeper.watcher().first.get("code") for _ in range(3)] == [None, None, "limit"]
        assert Reader(server, keeper.table_id, keeper.secret).sheet["keeper"]
        for _ in range(6):
            keeper.send("ping")
        assert "Too many messages" in keeper.until(lambda frame: frame["type"] == "refused")["message"]


def test_the_manual_names_every_route_message_field_and_limit():
    page = (Path(__file__).parents[2] / "docs" / "sheet-protocol.md").read_text(encoding="utf-8")
    kinds = [*get_args(messages.AnyChange), messages.SheetFrame, messages.Preview]
    parts = [*kinds, messages.Outcome, Setup, messages.Wins, NewSheet, AskRulebook]
    names = {name for part in parts for name in part.__struct_fields__} | set(get_args(messages.Kind))
    names |= {kind.__struct_config__.tag for kind in kinds} | {
        path for path in api_routes() if re.match(SHEET_ROUTES, path)
    }
    assert names <= set(re.findall(r"`(?:GET |POST )?([^`\n]+)`", page))
    for words in f"version {PROTOCOL}", f"{MAX_ROUNDS} rounds", f"{MAX_GAMES} games", f"{RECEIPTS} changes":
        assert words in page
