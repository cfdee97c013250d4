"""The daily puzzle's tries, which the service judges and counts."""

import json

from harness.databases import run_sql
from harness.devices import Device
from harness.puzzles import daily_answers, today


def ask(device, *tried, later=0, preset="draw"):
    return device.ask("daily", date=str(today(later)), preset=preset, tried=tried)


def test_it_is_the_same_for_everyone_with_that_game_and_date(server):
    device, other = Device(server), Device(server)
    daily = ask(device, preset="schwimmen")
    assert daily == ask(other, preset="schwimmen")
    assert (daily["view"]["rules"]["deck"], daily["rules"]["preset"], daily["puzzle"]) == (32, "schwimmen", None)
    assert ask(device, later=1, preset="schwimmen")["view"] != daily["view"] != ask(device)["view"]


def test_a_solved_day_adds_to_the_streak_once_and_a_missed_one_ends_it(server):
    device = Device(server)
    for later in -1, 0, 0:
        right, wrong, *_ = daily_answers(today(later))
        daily = ask(device, wrong, right, later=later)
        assert (daily["tried"], daily["solved"], daily["streak"]) == ([wrong, right], True, 2 + later)
        assert next(iter(daily["puzzle"]["answers"])) == right
    assert ask(device, *daily_answers(today(1))[1:4], later=1)["streak"] == device.ask("progress")["streak"] == 0
    assert ask(device)["best_streak"] == 2


def test_no_retry_device_or_other_game_gives_a_fourth_try(server):
    device, (right, *wrong) = Device(server), daily_answers(today())
    other = device.linked()
    assert [ask(device, wrong[0])["tried"] for _ in range(2)] == [wrong[:1]] * 2
    switched = ask(other, daily_answers(today(), "widow")[0], preset="widow")
    assert (switched["rules"]["preset"], switched["tried"], switched["solved"]) == ("draw", wrong[:1], False)
    assert ask(other, wrong[1])["puzzle"] is None
    over = ask(device, wrong[0], wrong[2], right)
    assert (over["tried"], over["solved"], over["streak"], bool(over["puzzle"])) == (wrong[:3], False, 0, True)
    assert ask(other, right) == ask(other, preset="widow") == over


def test_tries_are_merged_downloaded_and_erased(server):
    device, other, (_, *wrong) = Device(server), Device(server), daily_answers(today())
    ask(device, *wrong[:2])
    ask(other, wrong[2])
    other.ask("use_link", key=device.ask("link")["key"], confirm=True)
    kept = {"date": str(today()), "preset": "draw", "answers": wrong[:3], "solved": False}
    assert other.http("/api/call", {"type": "my_data"})[1]["daily_tries"] == [kept]
    before = run_sql(server.folder, "SELECT count(*) FROM daily_tries")[0][0]
    device.ask("erase")
    assert run_sql(server.folder, "SELECT count(*) FROM daily_tries")[0][0] == before - 1


def test_it_can_be_played_with_no_cookie(server):
    right, wrong, *_ = daily_answers(today())
    requests = ({"type": "daily", "date": str(today()), "tried": tried} for tried in ([wrong], [wrong, right]))
    answers = [json.loads(server.http("/api/me", request)[2]) for request in requests]
    assert [(each["solved"], bool(each["puzzle"])) for each in answers] == [(False, False), (True, True)]


def test_a_bad_request_costs_no_try(server):
    device, good = Device(server), {"type": "daily", "date": str(today()), "tried": ["draw"]}
    for change, code in [
        ({"date": str(today(3))}, "date"),
        ({"date": str(today(-3))}, "date"),
        ({"date": "soon"}, "bad_message"),
        ({"preset": "poker"}, "bad_message"),
        ({"tried": ["take"]}, "bad_message"),
    ]:
        assert device.http("/api/me", good | change)[1]["code"] == code
    assert ask(device)["tried"] == []
