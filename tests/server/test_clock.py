import asyncio
import json
from math import inf

import pytest

from harness.clients import SHORT, eventually, finish_round, first_answer, in_turn, two_playing
from harness.games import SEED, game_with
from harness.local import run_instantly
from harness.servers import ROOMY, Server
from thirtyone import Rules
from thirtyone.protocol.table import Settings
from thirtyone.rooms.clock import Clock
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.rooms.showdown_timer import READING_TIME, ShowdownTimer
from thirtyone.table.pacing import seconds_until_move
from thirtyone.table.table import Table


def test_the_timer_is_off_unless_asked_for(still):
    ann, _ = two_playing(still)
    assert (ann.table["settings"]["timer"], ann.view["seconds_left"]) == (0, None)
    ann.ask("settings", settings={"timer": 15})
    assert ann.view["seconds_left"] > 0
    ann.ask("settings", settings={"timer": 0})
    assert ann.view["seconds_left"] is None


def test_with_a_timer_a_game_ends_though_nobody_moves_or_reads(server):
    ann = server.new_table(bots=["beginner"], rules=SHORT | {"lives": 3}, settings={"timer": 15}, start=True)
    ann.wait_for(lambda: ann.view["winner"] is not None)
    assert ann.view["results_from"] > 0
    assert not any(frame.get("picked") for frame in ann.frames)


def test_a_tab_a_reload_or_a_new_pace_does_not_restart_the_timer(still):
    ann, ben = two_playing(still, settings={"timer": 15})
    finish_round(ann, ben)
    for client in (ann, ben):
        client.ask("read", game=1, rounds=1)
    mover, _ = in_turn(ann, ben)
    full = mover.view["seconds_left"]
    eventually(lambda: mover.move("pass") and mover.view["seconds_left"] < full - 0.15)
    left = mover.view["seconds_left"]
    assert mover.guest(secret=mover.secret).view["seconds_left"] <= left
    ann.ask("settings", settings={"timer": 15, "pace": "fast"})
    still.hang_up()
    mover.connect()
    assert mover.view["seconds_left"] <= left


def test_a_game_of_bots_alone_can_be_skipped(still):
    ann = still.new_table(bots=["beginner", "steady"])
    ann.ask("sit", seated=False)
    ann.ask("start", after=0)
    assert ann.guest("Wes").ask("skip")["code"] == "host_only"
    assert ann.ask("skip") is None
    ann.wait_for(lambda: ann.view["winner"] is not None)


def test_an_idle_table_leaves_memory_and_returns(tmp_path):

    with Server(tmp_path / "data", 500, ROOMY | {"open_tables": 1}, seed=SEED) as server:
        ann, _ = two_playing(server)
        before = ann.view
        _, _, body = server.http("/api/tables", {"name": "Cat", "secret": "c" * 22})
        other = json.loads(body)["id"]
        assert "1 tables open" in first_answer(server, other)["message"]
        for table_id in (other, ann.table_id):
            server.hang_up()
            eventually(lambda table_id=table_id: first_answer(server, table_id)["type"] == "table")
        ann.connect()
        assert ann.view == before


def at_a_showdown(timer=0):
    table = Table.new("browser", Rules(), 1).add_person("Ann").add_person("Ben").start().play("knock", "pass")
    return table.with_roster(settings=Settings(timer=timer))


def reader(member, rounds=0):
    guest = Guest()
    guest.member, guest.read = member, (1, rounds)
    return guest


def test_a_showdown_waits_for_its_first_reader_and_then_a_little():
    table, reading = at_a_showdown(), ShowdownTimer()
    assert reading.ends(table, [reader(0), reader(1), reader(9, 1)], 0) == inf
    assert reading.ends(table, [reader(0, 1), reader(1)], 100) == 100 + READING_TIME
    assert reading.ends(table, [reader(0), reader(1)], 101) == 100 + READING_TIME
    assert reading.ends(table, [reader(0), reader(1, 1)], 102) == 102
    assert reading.ends(table, [reader(0), reader(1)], 103) == 102


def test_a_showdown_waits_neither_past_the_timer_nor_for_the_absent():
    assert ShowdownTimer().ends(at_a_showdown(timer=30), [reader(0), reader(1)], 5) == 35
    assert ShowdownTimer().ends(at_a_showdown(), [reader(0, 1)], 5) == 5
    assert ShowdownTimer().ends(at_a_showdown().with_member(1, stand_in=True), [reader(0, 1), reader(1)], 5) == 5


@pytest.mark.parametrize(("watching", "hurried"), [([0], True), ([0, 0, None], True), ([0, 3], False)])
def test_bots_hurry_only_for_someone_alone_and_only_until_a_persons_turn(watching, hurried):
    game = game_with(Rules(), ["9C AH KS", "2C 5D 9S"], "7D", "QD 2D", ["knock"])
    table = Table.new("browser", Rules()).add_person("Ann").add_bot("steady")
    table = table.with_roster(game_number=1, seats=(0, 1))._replace(game=game)

    async def first_wait():
        clock, guests = Clock(Scheduler(None)), [reader(member) for member in watching]
        clock.hurried_by, began = 0, asyncio.get_running_loop().time()
        clock.set(table, guests, lambda: None)
        wait = clock.alarm.when() - began
        clock.set(table._replace(game=game_with(Rules(), ["9C AH KS", "2C 5D 9S"], "7D")), guests, lambda: None)
        assert clock.hurried_by is None
        return wait

    assert run_instantly(first_wait()) == pytest.approx(seconds_until_move(table, hurried), abs=1e-5)
    assert seconds_until_move(table, True) < seconds_until_move(table) / 10
