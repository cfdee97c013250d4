"""The course, the knock chart and the coach's remarks, over the wire."""

import json
from datetime import UTC, datetime

import pytest

from harness.clients import SHORT, in_turn, settle, two_playing
from harness.databases import run_sql
from harness.devices import Device
from thirtyone import Rules
from thirtyone.coach.odds import knock_table


def today():
    return f"{datetime.now(UTC):%Y-%m-%d}"


def course(device, judge=False):
    return device.ask("course", preset="draw", date=today(), judge=judge)


def levels(device):
    return [skill["level"] for skill in course(device)["skills"]]


def test_a_set_counts_once_and_follows_its_player_through_a_merge_a_download_and_an_erasure(server):
    phone, tablet = Device(server), Device(server)
    assert [skill["wait"] for skill in course(phone)["skills"]] == [0, 1, 2, 3, 4]
    for _ in range(2):
        phone.ask("drilled", preset="draw", skill="build", date=today(), right=5)
    for skill, right in ("build", 0), ("knock", 4):
        tablet.ask("drilled", preset="draw", skill=skill, date=today(), right=right)
    assert (levels(phone), levels(tablet)) == ([1, 0, 0, 0, 0], [0, 0, 1, 0, 0])
    tablet.ask("use_link", key=phone.ask("link")["key"], confirm=True)
    assert levels(phone) == levels(tablet) == [1, 0, 1, 0, 0]
    assert [skill["level"] for skill in phone.ask("course", preset="widow", date=today())["skills"]] == [0] * 5
    assert phone.ask("progress")["drill_due"] > today()
    assert phone.http("/api/call", {"type": "my_data"})[1]["course"]["draw"]["knock"]["latest"] == today()
    phone.ask("erase")
    assert run_sql(server.folder, "SELECT * FROM drills") == []


@pytest.mark.slow
def test_games_that_were_judged_before_the_course_are_judged_again_and_keep_their_mistakes(server):
    device = Device(server)
    for seed in range(3):
        device.play_bots(seed=seed)
    device.judged()
    device.ask("practised", id=device.ask("practice")["exercise"]["id"], right=True)
    figures, before = run_sql(server.folder, "SELECT skill FROM seats"), course(device)
    old = json.dumps({"decisions": 1, "habits": {"discard two": [1, 1, 0.1]}})
    # Other tests' players are on this server too.
    run_sql(server.folder, "UPDATE seats SET stale = 1, skill = ? WHERE player = (SELECT max(player) FROM seats)", old)
    assert course(device)["unjudged"] == 3
    while course(device, judge=True)["unjudged"]:
        pass
    assert (run_sql(server.folder, "SELECT skill FROM seats"), course(device)) == (figures, before)


@pytest.mark.slow
def test_the_chart_is_that_of_the_command_line(server):
    rules = {"preset": "scat", "lap_limit": 1}
    asked = [{"type": "knock_value", "rules": rules, "players": 3, "lap": lap} for lap in (1, 2)]
    values = [Device(server).http("/api/call", each)[1]["value"] for each in asked]
    assert values == [*knock_table(Rules.from_dict(rules), [3])[3], None]


def judged_move(client, move):
    """Play a move twice over, as a retry would, and return the remarks that it brings."""
    view, seen = client.view, len(client.frames)
    for _ in range(2):
        request = {"id": f"m{view['position']}", "game": 1, "position": view["position"], "move": move, "judge": True}
        assert client.ask("move", **request) is None
    return [frame for frame in client.frames[seen:] if frame["type"] == "remark"]


def test_a_remark_needs_hints_goes_only_to_the_mover_and_marks_their_game(still):
    ann, ben = two_playing(still, rules=SHORT)
    mover, other = in_turn(ann, ben)
    assert judged_move(mover, "draw") == []
    assert ann.ask("settings", settings={"hints": True}) is None
    settle(ann, ben)
    assert len(judged_move(mover, mover.view["legal_moves"][0])) == 1
    settle(ann, ben)
    assert not [frame for frame in other.frames if frame["type"] == "remark"]
    for client, move in (other, "knock"), (mover, "pass"):
        assert client.ask("move", id=move, game=1, position=client.view["position"], move=move) is None
        settle(ann, ben)
    hinted = run_sql(still.folder, "SELECT seat FROM seats WHERE hinted AND room = ?", ann.table_id)
    assert hinted == [(mover.view["seat"],)]
