"""Downloading and erasing a player, deleting a room, and dropping what is idle."""

import asyncio
import json
import random
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from harness.clients import HELLO, SHORT, Reader, eventually, first_answer, play_to_the_end, record_of, settle
from harness.databases import FillableStore, files_with, run_sql
from harness.devices import Device, family, play_a_game
from harness.games import SEED
from harness.local import DirectStorage, LocalRooms, run_instantly
from harness.servers import ROOMY, Launched, Server
from thirtyone import Game
from thirtyone.language import ENGLISH
from thirtyone.protocol.calls import NewTable
from thirtyone.protocol.player import AskRooms, Erase, Erased
from thirtyone.rooms.player_service import PlayerService
from thirtyone.storage import erasing
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import StorageError
from thirtyone.storage.store import Store
from thirtyone.table.changes import new_table

NAME, NEW_NAME = "Xanthippe Qø", "Quirinella"


@pytest.fixture
def own(tmp_path):
    """A server whose files hold nothing of other tests."""
    with Server(tmp_path / "data", 500, ROOMY | {"erasures_an_hour": 4}, seed=SEED) as server:
        yield server
    assert server.log.read_text() == ""


def test_a_download_has_finished_games_only_and_no_secret_or_seed(server):
    device = Device(server)
    finished, sheet = device.play_bots(), device.new_sheet()
    playing = device.new_table(bots=["steady"], start=True)
    device.judged()
    key = device.ask("link")["key"]
    _, headers, body = server.http("/api/me/data", None, device.headers)
    data = json.loads(body)
    assert headers["content-disposition"].startswith("attachment")
    assert [game["record"] for game in data["games"]] == [record_of(finished)[1]]
    assert data["games"][0]["skill"]["decisions"] > 0
    assert [(each["id"], each["name"]) for each in data["tables"]] == [
        (finished.table_id, "Ann"),
        (playing.table_id, "Ann"),
    ]
    assert [each["games"] for each in data["sheets"]] == [[]]
    hashes = [secret for (secret,) in run_sql(server.folder, "SELECT token FROM devices")]
    for hidden in ("seed", device.cookie, key, finished.secret, sheet.secret, *hashes):
        assert hidden not in body.decode()
    assert Device(server).http("/api/me/data")[1]["games"] == []


def test_after_an_erasure_the_name_is_in_no_file_and_the_others_play_on(own):
    (phone, friend), (me, ben) = family(own, NAME, "Ben")
    play_a_game(me, ben)
    assert me.ask("join", name=NEW_NAME) is None
    play_a_game(me, ben)
    assert me.ask("start", after=2) is None
    left = phone.visit((other := friend.new_table("Ben", rules=SHORT)).table_id, name=NAME)
    play_a_game(other, left)
    assert left.ask("leave") is None
    solo, lone_sheet = phone.play_bots(NAME), phone.new_sheet({"players": [NAME, "Al"]})
    shared = phone.new_sheet({"players": [NAME.upper(), "Player 1"], "rules": {"lives": 1, "on_the_bus": False}})
    assert (shared.change("round"), shared.ask("key")) == (None, None)
    keeper = friend.read(shared.table_id, next(frame["key"] for frame in shared.frames if frame["type"] == "key"))
    phone.judged()
    tablet = phone.linked()
    assert files_with(own.folder, NAME)

    assert phone.ask("erase", names=phone.name_ids(NAME.upper())) == {"complete": True, "found": True, "backup_days": 0}

    assert files_with(own.folder, NAME, NAME.upper(), NEW_NAME) == []
    assert (tablet.rooms, tablet.games, phone.ask("progress")["to_practise"]) == ([], [], 0)
    assert me.until(lambda frame: frame.get("final"))["code"] == "signed_out"
    assert first_answer(own, solo.table_id)["code"] == Reader(own, lone_sheet.table_id).first["code"] == "no_table"
    settle(ben, keeper)
    assert (ben.table["host"], keeper.sheet["players"]) == (1, ["Player 2", "Player 1"])
    play_to_the_end([ben], random.Random(1))
    assert [Game.from_record(record_of(ben, game)[1]).players for game in (1, 2, 3)] == [("Player 1", "Ben")] * 3
    assert record_of(other)[1]["players"] == ["Ben", "Player 2"]
    assert (len(friend.games), friend.judged()["games"]) == (4, 4)
    assert files_with(own.folder, NAME, NEW_NAME) == []


def test_a_seat_that_was_handed_on_keeps_its_name_but_not_the_erased_players_games(own):
    (_, old), (ann, cleo) = family(own, "Ann", "Cleo")
    play_a_game(ann, cleo)
    assert ann.ask("hand_back", member=1) is None
    new = Device(own)
    new.visit(ann.table_id, claim=next(frame["claim"] for frame in ann.frames if frame["type"] == "claim"))
    old.ask("erase")
    assert (new.visit(ann.table_id).member("Cleo")["id"], new.games) == (1, [])
    assert record_of(ann)[1]["players"] == ["Ann", "Player 2"]


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(own):
    Device(own).play_bots(NAME)
    own.stop()
    with Store(own.folder) as store:
        store.write(erasing.begin, erasing.Erasure(1, "en", frozenset()))
    assert files_with(own.folder, NAME)
    own.start()
    eventually(lambda: files_with(own.folder, NAME) == [])


def test_an_erasure_renames_only_the_names_that_were_chosen_on_a_shared_sheet(own):
    phone, friend = Device(own), Device(own)
    phone.play_bots("Fred")  # Fred once borrowed this phone.
    theirs = friend.new_sheet({"players": ["Fred", NAME], "rules": {"lives": 1, "on_the_bus": False}})
    assert theirs.change("round") is theirs.change("season") is None
    phone.read(theirs.table_id, theirs.key())
    phone.new_sheet({"players": ["Only", "Mine"]})
    assert [[name for _, name in room["names"]] for room in phone.ask("names")["rooms"]] == [["Fred", NAME]]
    phone.ask("erase", names=phone.name_ids(NAME))
    theirs.settle()
    assert (theirs.sheet["players"], files_with(own.folder, NAME)) == (["Fred", "Player 1"], [])
    assert friend.http(f"/api/{theirs.table_id}/league?season=1")[1]["games"][0]["names"] == ["Fred", "Player 1"]


def test_an_erasure_says_that_it_is_not_complete_while_a_backup_runs_and_finishes_afterwards(own):
    phone, other = Device(own), own.new_table()
    phone.play_bots(NAME)
    with closing(sqlite3.connect(own.folder / FILE_NAME)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM tables").fetchall()
        assert (phone.ask("erase"), phone.games) == ({"complete": False, "found": True, "backup_days": 0}, [])
        assert other.ask("add_bot", level="steady") is None
        assert files_with(own.folder, NAME)
    eventually(lambda: files_with(own.folder, NAME) == [])


def test_an_erasure_tells_the_truth_about_a_full_disk(tmp_path):
    with FillableStore(tmp_path) as store:
        full = tmp_path / "full"

        class FillingStorage(DirectStorage):
            def write(self, update, *arguments):
                done = super().write(update, *arguments)
                if update is erasing.begin:
                    full.touch()
                return done

        async def scene():
            async with LocalRooms(store, storage=FillingStorage(store)) as rooms:
                await rooms.registry.add(new_table(NewTable(NAME, "s" * 22)), "s" * 22, "cookie")
                ask = partial(PlayerService(rooms.registry).answer, cookie="cookie", language=ENGLISH, site=None)
                full.touch()
                with pytest.raises(StorageError):
                    await ask(Erase())
                assert len((await ask(AskRooms())).rooms) == 1
                full.unlink()
                assert (await ask(Erase()), (await ask(AskRooms())).rooms) == (Erased(complete=False), [])
                full.unlink()
                await asyncio.sleep(60)

        run_instantly(scene())
        assert files_with(tmp_path, NAME) == []


def test_erasures_are_limited(own):
    assert [Device(own).http("/api/me", {"type": "erase"})[0] for _ in range(5)] == [200] * 4 + [429]


def test_a_host_deletes_a_table_and_its_players_keep_their_placings(own):
    (_, friend), (ann, ben) = family(own, "Ann", "Ben", bots=["steady"])
    play_a_game(ann, ben)
    assert ann.ask("start", after=1) is None
    assert ben.ask("delete")["code"] == "host_only"
    ann.send("delete")
    for client in (ann, ben):
        assert client.until(lambda frame: frame.get("final"))["message"] == "This table has been deleted"
    assert (first_answer(own, ann.table_id)["code"], record_of(ann)[0], friend.rooms) == ("no_table", 404, [])
    assert [(game["table"], game["others"]) for game in friend.games] == [(None, [])]
    assert friend.judged()["games"] == 1
    for table in ("tables", "games", "steps", "memberships", "seats WHERE name NOTNULL"):
        assert run_sql(own.folder, f"SELECT * FROM {table}") == []


def test_a_keeper_deletes_a_sheet(server):
    keeper = Device(server).new_sheet()
    board = keeper.watcher()
    assert board.ask("delete")["code"] == "host_only"
    keeper.send("delete")
    assert board.until(lambda frame: frame.get("final"))["message"] == "This score sheet has been deleted"
    assert [Reader(server, each.table_id).first["code"] for each in (keeper, board)] == ["no_table"] * 2


@pytest.mark.parametrize("days", [None, 30])
def test_what_is_idle_is_dropped_only_when_asked(own, command, days):
    idle, regular = Device(own), Device(own)
    old, _ = idle.play_bots(), idle.new_sheet()
    visited, moved = regular.play_bots(), own.new_table(bots=["steady"], start=True)
    own.stop()
    command("play", "--data", own.folder, typed="")
    long_ago = time.time() - 31 * 86400
    for change in ("tables SET changed = ?", "sheets SET changed = ?", "players SET seen = ?"):
        run_sql(own.folder, f"UPDATE {change}", long_ago)
    run_sql(own.folder, "UPDATE steps SET played = ? WHERE table_id != ?", long_ago, moved.table_id)
    run_sql(own.folder, "UPDATE memberships SET seen = ? WHERE room != ?", long_ago, visited.table_id)
    serve = [sys.executable, "-m", "thirtyone", "serve", "--port", 0, "--data", own.folder]
    with Launched(own.folder, serve + ["--drop-idle", days] * bool(days)) as server:
        eventually(lambda: len(run_sql(own.folder, "SELECT * FROM players")) == (2 if days else 3))
        found = [first_answer(server, each.table_id, HELLO)["type"] for each in (old, visited, moved)]
    assert found == ["refused" if days else "table", "table", "table"]
    assert len(run_sql(own.folder, "SELECT * FROM sheets")) == (0 if days else 1)
    assert len(run_sql(own.folder, "SELECT * FROM tables WHERE kind = 'terminal'")) == 1
