"""Which daily backups exist on which day."""

import sys
from datetime import date, timedelta
from functools import partial

import pytest

from harness import launch
from harness.faults import capped
from thirtyone.storage.daily_backups import DailyBackups
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store


def day(number):
    return date(2027, 1, 1) + timedelta(number - 1)


@pytest.fixture
def data(tmp_path):
    with Store(tmp_path):
        yield tmp_path


def serve(data, keep, *days):
    """Do what a server does on these days of January. Return the days of the backups that are left."""
    backups = DailyBackups(data, keep)
    for today in map(day, days):
        backups.prune(today)
        if backups.is_due(today):
            assert backups.make(today) is None
    return sorted(int(path.name[18:20]) for path in data.glob("backups/*-until-*"))


def test_there_is_one_for_each_of_the_latest_days(data):
    assert serve(data, 3, 1, 1, 2, 2) == [1, 2]
    assert serve(data, 3, 3, 4, 5) == [3, 4, 5]
    assert not DailyBackups(data, 3).is_due(day(5))


def test_none_is_made_unless_asked_for(data):
    assert (serve(data, 0, 1), DailyBackups(data).days_held(day(1))) == ([], 0)
    assert not DailyBackups(data).folder.exists()


def test_days_of_an_outage_count(data):
    assert serve(data, 3, 1, 2, 3, 5) == [3, 5]


@pytest.mark.parametrize("later", [0, 2, 4, 30])
def test_the_promised_day_holds_whatever_the_option_becomes(data, later):
    serve(data, 4, 1, 2, 3)
    assert DailyBackups(data, 4).days_held(day(3)) == 4
    assert (3 in serve(data, later, 6)) == (later != 2)
    assert min(serve(data, later, 7), default=7) > 3


def test_a_lower_number_holds_at_once_and_is_not_undone(data):
    serve(data, 7, 1, 2, 3)
    assert (serve(data, 2, 3), DailyBackups(data, 2).days_held(day(3))) == ([2, 3], 2)
    assert serve(data, 7, 5) == [5]


def test_without_the_option_the_promise_follows_the_files(data):
    serve(data, 7, 1, 2)
    assert [DailyBackups(data).days_held(day(each)) for each in (2, 8, 9, 20)] == [7, 1, 0, 0]


def test_a_clock_that_was_set_back_deletes_nothing_and_lengthens_the_promise(data):
    assert (serve(data, 2, 20, 1), DailyBackups(data, 2).days_held(day(1))) == ([1, 20], 21)


def test_a_killed_copy_is_deleted_and_the_hosts_own_files_are_not(data):
    folder = DailyBackups(data).folder
    (folder / "unfinished").mkdir(parents=True)
    own = [folder / "monday.db", folder / "thirtyone-2026-13-01-until-2026-13-02.db"]
    for path in (*own, folder / "unfinished" / FILE_NAME):
        path.write_text("Xanthippe")
    DailyBackups(data).prune(day(1))
    assert sorted(folder.iterdir()) == own


def test_the_last_of_the_disk_is_left_for_moves(data, monkeypatch):
    serve(data, 3, 1)
    monkeypatch.setattr("thirtyone.storage.daily_backups.RESERVE", 10**18)
    backups = DailyBackups(data, 3)
    assert "nearly full" in backups.make(day(2))
    assert (len(list(backups.folder.iterdir())), backups.is_due(day(2))) == (1, True)


def test_a_disk_that_fills_in_mid_copy_leaves_no_part(data):
    backups = DailyBackups(data, 3)
    assert launch.run(capped({"FSIZE": 40_000}), partial(backups.make, day(1))).returncode == 0
    assert list(backups.folder.iterdir()) == []
    assert serve(data, 3, 1) == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_owner_can_read_them(data):
    serve(data, 1, 1)
    folder = DailyBackups(data).folder
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600]
