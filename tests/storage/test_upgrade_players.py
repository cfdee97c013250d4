"""The migration from database 2, on a sample with linked, signed-out and recovered devices."""

import json
import shutil
from pathlib import Path

import pytest

from harness.clients import Client, Reader
from harness.databases import files_with
from harness.devices import Device
from harness.servers import Server
from thirtyone.storage.database import FILE_NAME

SAMPLE = Path(__file__).parents[1] / "formats" / "database-2-players.db"
KNOWN = json.loads(SAMPLE.with_suffix(".json").read_text(encoding="utf-8"))
TABLE, SHEET, RECOVERED = KNOWN["table"], KNOWN["sheet"], KNOWN["recovered"]


@pytest.fixture
def server(data_folder):
    shutil.copy(SAMPLE, data_folder / FILE_NAME)
    with Server(data_folder, 0.01) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
def device(server):
    return lambda whose: Device(server, KNOWN["cookies"][whose])


def test_everyone_keeps_their_seats_games_and_links(server, device):
    seats = [device(whose).visit(TABLE["id"]).table["you"] for whose in ("Ann", "Ann's tablet", "Ben", "Xanthippe")]
    assert seats == [0, 0, 1, 2]
    assert [Client(server, TABLE["id"], secret).table["you"] for secret in TABLE["secrets"]] == [0, 1, 2]
    assert device("Xanthippe").visit(TABLE["id"]).view["hand"] == TABLE["hand"]
    assert [len(device(whose).games) for whose in ("Ann", "Ben", "Xanthippe")] == [1, 1, 1]
    standings = device("Ann").http(f"/api/tables/{TABLE['id']}/league")[1]["standings"]
    assert standings == [row | {"character": None} for row in TABLE["league"]]
    assert device("Ann").ask("link")["key"] == KNOWN["Ann's link"]
    assert Device(server).ask("use_link", key=KNOWN["Ann's link"], confirm=True)["mine"]
    assert Device(server).visit(TABLE["id"], claim=TABLE["Mia's claim"]).table["you"] == 3


def test_every_keeper_goes_on_keeping_the_sheet(server, device):
    for whose, secret in ("Ann", SHEET["secret"]), ("Xanthippe", SHEET["key"]), ("Ann's tablet", None):
        assert device(whose).read(SHEET["path"], secret).sheet["keeper"]
    for secret in SHEET["secret"], SHEET["key"]:
        assert Reader(server, SHEET["path"], secret).sheet["keeper"]
    assert not device("Ben").read(SHEET["path"]).sheet["keeper"]


def test_signing_out_now_ends_what_the_last_version_left_to_an_old_phone(device):
    old, secret = device("Ben's signed-out phone"), TABLE["secrets"][1]
    assert old.visit(TABLE["id"], secret=secret).table["you"] == 1
    assert device("Ben").ask("link")["devices"] == 2
    device("Ben").ask("link", sign_out=True)
    assert (old.visit(TABLE["id"], secret=secret).table["you"], old.rooms) == (None, [])
    assert device("Ben").visit(TABLE["id"]).table["you"] == 1


def test_a_recovered_seat_is_the_new_phones_which_can_sign_out_the_lost_one(server, device):
    new, lost = device("Zoë"), device("Zoë's lost phone")
    assert new.visit(RECOVERED["id"], secret=RECOVERED["key"]).table["you"] == 0
    assert lost.visit(RECOVERED["id"]).table["you"] == 0
    new.ask("link", sign_out=True)
    for secret in RECOVERED["secret"], RECOVERED["key"]:
        assert lost.visit(RECOVERED["id"], secret=secret).table["you"] is None
    assert new.visit(RECOVERED["id"], secret=RECOVERED["key"]).table["you"] == 0


def test_an_erasure_leaves_no_name_that_the_last_version_wrote_and_no_key_that_it_made(server, device):
    mine = device("Xanthippe")
    assert mine.ask("erase", names=mine.name_ids("Xanthippe")) == {"complete": True, "found": True, "backup_days": 0}
    assert files_with(server.folder, "Xanthippe") == []
    assert not mine.read(SHEET["path"], SHEET["key"]).sheet["keeper"]
    assert device("Ann").read(SHEET["path"], SHEET["secret"]).sheet["players"] == ["Ann", "Player 1"]
