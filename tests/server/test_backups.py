"""A server's own daily backups, and what an erasure says of them."""

import sqlite3
from contextlib import closing
from datetime import date
from functools import partial

from harness import launch
from harness.clients import eventually
from harness.databases import files_with
from harness.devices import Device
from harness.faults import date_in, setting
from harness.servers import Launched
from thirtyone.storage.database import FILE_NAME

NAME = "Xanthippe"


class Host:
    def __init__(self, root):
        self.data, self.calendar = root / "data", root / "calendar"
        self.turn_to(1)

    def turn_to(self, day):
        (new := self.calendar.with_suffix(".new")).write_text(str(date(2027, 1, day)))
        new.replace(self.calendar)

    def server(self, *options):
        changed = {"CHECK_SECONDS": 0.02, "HOUR": 0.2, "today": partial(date_in, self.calendar)}
        faults = [setting("thirtyone.server.maintenance", *each) for each in changed.items()]
        serve = launch.thirtyone("serve", "--port", 0, "--data", self.data, *options)
        return Launched(self.data, launch.python(*faults, serve))

    def backup_of(self, day):
        pattern = f"backups/thirtyone-2027-01-{day:02}-*"
        eventually(lambda: any(self.data.glob(pattern)) and not (self.data / "backups" / "unfinished").exists())
        return next(self.data.glob(pattern))


def test_a_name_is_in_the_backups_for_as_long_as_the_erasure_says(tmp_path, command):
    host = Host(tmp_path)
    with host.server("--keep-backups", 2) as server:
        phone = Device(server)
        phone.new_table(NAME)
        host.turn_to(2)
        backup = host.backup_of(2)
        made = backup.stat().st_mtime_ns
    assert command("restore", backup, "--data", tmp_path / "other").status == 0
    assert "/t/" in command("recover", NAME, "--data", tmp_path / "other").out
    with host.server("--keep-backups", 2) as server:
        phone = Device(server, phone.cookie)
        assert phone.ask("names")["backup_days"] == 2
        assert phone.ask("erase") == {"complete": True, "found": True, "backup_days": 2}
        host.turn_to(3)
        host.backup_of(3)
    assert (files_with(backup.parent, NAME), backup.stat().st_mtime_ns) == ([backup.name], made)
    with host.server() as server:
        assert Device(server).ask("names")["backup_days"] == 2
        host.turn_to(4)
        eventually(lambda: not backup.exists())
    assert (files_with(backup.parent, NAME), server.log.read_text()) == ([], "")


def test_no_backup_is_made_during_an_erasure(tmp_path):
    host = Host(tmp_path)
    with host.server("--keep-backups", 2) as server:
        host.backup_of(1)
        phone = Device(server)
        phone.new_table(NAME)
        with closing(sqlite3.connect(host.data / FILE_NAME)) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM tables").fetchall()
            assert not phone.ask("erase")["complete"]
            host.turn_to(2)
            eventually(lambda: "backup has to wait: an erasure" in server.log.read_text())
            assert len(list(host.data.glob("backups/*"))) == 1
        assert NAME.encode() not in host.backup_of(2).read_bytes()


def test_a_backup_that_fails_is_logged_and_tried_again_while_play_goes_on(tmp_path):
    host = Host(tmp_path)
    host.data.mkdir()
    (host.data / "backups").touch()
    with host.server("--keep-backups", 2) as server:
        eventually(lambda: "backup has to wait" in server.log.read_text())
        assert server.new_table().ask("add_bot", level="steady") is None
        (host.data / "backups").unlink()
        assert host.backup_of(1).name == "thirtyone-2027-01-01-until-2027-01-03.db"
    assert "Traceback" not in server.log.read_text()
