"""Tables whose turns take hours, on an event loop that never waits."""

import asyncio
from math import inf

import pytest

from harness.local import LocalRooms, run_instantly
from thirtyone import Rules
from thirtyone.protocol.table import Settings
from thirtyone.rooms.erasure import Eraser
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.storage import alarms, tables
from thirtyone.storage.erasing import Erasure
from thirtyone.storage.store import Store
from thirtyone.table.table import BROWSER, Table
from thirtyone.table.timing import Outage, next_due, stamped

HOUR, DAY = 3600, 86400
SLOW = Settings(timer=DAY)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def stored(store, link):
    return store.read(tables.load_table, link, BROWSER)


async def begun(rooms, bots=(), settings=SLOW):
    """Return Ann and Ben, who have started a game and left. The one to move comes first."""
    ann = await rooms.new_table(bots=list(bots), settings=settings)
    ben = await rooms.visit("table", ann.link)
    await ben.send("join", name="Ben")
    await ann.send("start", after=0)
    await asyncio.sleep(10)
    for client in ann, ben:
        await client.aclose()
    return (ann, ben) if ann.view["legal_moves"] else (ben, ann)


async def back(rooms, client):
    return await rooms.visit("table", client.link, client.secret)


def test_bots_go_on_through_a_showdown_with_nobody_there_and_the_table_then_sleeps(store):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            ann = await rooms.new_table(bots=["steady"] * 3, settings=SLOW, start=True)
            await ann.wait_for_turn()
            await ann.move("knock")
            await ann.aclose()
            await asyncio.sleep(HOUR)
            table = stored(store, ann.link)
            assert (len(table.game.results), table.mover.name, len(rooms.registry)) == (1, "Ann", 0)
            view = (await back(rooms, ann)).view
            assert view["seconds_left"] == pytest.approx(DAY - HOUR, abs=30)
            assert view["times"][-1] == [len(view["events"]), pytest.approx(table.moved, abs=1)]

    run_instantly(scenario())


def test_the_timer_plays_for_everyone_once_and_then_waits_for_someone_to_come_back(store):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            first, second = await begun(rooms, bots=["beginner"])
            before = stored(store, first.link)
            await asyncio.sleep(DAY - 60)
            assert stored(store, first.link).position == before.position
            await asyncio.sleep(120)
            assert stored(store, first.link).roster.missed == (before.mover.id,)
            await asyncio.sleep(DAY + 120)
            paused = stored(store, first.link)
            assert (len(paused.roster.missed), store.read(alarms.earliest)) == (2, inf)
            await asyncio.sleep(DAY + 120)
            assert (await back(rooms, second)).view["seconds_left"] == pytest.approx(DAY, abs=1)
            assert stored(store, first.link).position == paused.position

    run_instantly(scenario())


def test_one_person_who_moves_keeps_the_table_going(store):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            _, keen = await begun(rooms)
            for _ in range(3):
                await asyncio.sleep(DAY + 60)
                async with await back(rooms, keen) as keen:
                    while moves := keen.view["legal_moves"]:
                        await keen.move(moves[0] if moves[0] != "knock" else moves[1])
                    assert keen.view["seconds_left"] == pytest.approx(DAY, abs=1)

    run_instantly(scenario())


def test_stand_ins_do_not_play_a_whole_game_unseen(store):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            ann = await rooms.new_table(bots=["steady"], settings=SLOW, start=True)
            await ann.send("stand_in", member=0, on=True)
            await ann.aclose()
            await asyncio.sleep(DAY)
            assert stored(store, ann.link).position < 12

    run_instantly(scenario())


@pytest.mark.parametrize(("used", "left"), [(HOUR, DAY - HOUR), (DAY - 600, HOUR)])
def test_an_outage_takes_nobodys_time(store, used, left):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            mover, _ = await begun(rooms)
            await asyncio.sleep(used)
        await asyncio.sleep(5 * DAY)
        for _ in range(2):
            async with await LocalRooms(store).keep_time() as rooms:
                await asyncio.sleep(1)
                assert (await back(rooms, mover)).view["seconds_left"] == pytest.approx(left, abs=100)
        async with await LocalRooms(store).keep_time() as rooms:
            await asyncio.sleep(left - 200)
            assert stored(store, mover.link).roster.missed == ()
            await asyncio.sleep(400)
            assert len(stored(store, mover.link).roster.missed) == 1

    run_instantly(scenario())


@pytest.mark.parametrize("timer", [30, DAY])
def test_a_turn_does_not_run_out_while_the_computer_sleeps(store, timer):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            mover, _ = await begun(rooms, settings=Settings(timer=timer))
            await asyncio.sleep(timer - 25)
            mover, clock = await back(rooms, mover), Scheduler.wall_clock
            position = mover.view["position"]
            Scheduler.wall_clock = lambda scheduler: clock(scheduler) + 2 * DAY
            await asyncio.sleep(20)
            assert mover.view["position"] == position and mover.view["seconds_left"] >= 29

    run_instantly(scenario())


def test_a_quick_table_still_pauses_and_a_slow_one_that_is_made_quick_loses_its_alarm(store):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            clients = await begun(rooms)
            [ann] = [each for each in clients if each.latest["table"]["you"] == 0]
            await asyncio.sleep(HOUR)
            async with await back(rooms, ann) as ann:
                await ann.send("settings", settings={"timer": 30})
                assert ann.view["seconds_left"] == 30
            await asyncio.sleep(DAY)
            assert (stored(store, ann.link).position, store.read(alarms.earliest)) == (ann.view["position"], inf)

    run_instantly(scenario())


def test_a_player_cannot_hurry_the_others_while_the_host_is_merely_away(store):
    async def scenario():
        async with await LocalRooms(store).keep_time() as rooms:
            [ben] = [each for each in await begun(rooms) if each.latest["table"]["you"] == 1]
            ben = await back(rooms, ben)
            await asyncio.sleep(100)
            assert ben.latest["table"]["host"] == 1 and not any(each.get("news") for each in ben.frames)
            for request in {"type": "stand_in", "member": 0, "on": True}, {"type": "settings", "settings": {}}:
                assert (await ben.ask("refused", **request))["code"] == "host_only"

    run_instantly(scenario())


def test_a_title_is_stored_as_a_name_and_goes_with_the_person_whom_it_names(store):
    async def scenario():
        async with LocalRooms(store) as rooms:
            ann = await rooms.new_table()
            await (ben := await rooms.visit("table", ann.link)).send("join", name="Zebedee")
            assert (await ben.ask("refused", "title", title="Mine"))["code"] == "host_only"
            assert (await ann.ask("table", "title", title="  ZEBEDEE'S   lot "))["title"] == "ZEBEDEE'S lot"
            assert stored(store, ann.link).roster.title == "ZEBEDEE'S lot"
            assert await Eraser(rooms.registry).erase(Erasure(ben.guest.player, "en", frozenset()))
            assert stored(store, ann.link).roster.title is None

    run_instantly(scenario())
    assert b"ZEBEDEE" not in store.path.read_bytes()


def test_only_outages_during_a_persons_turn_move_its_end():
    table = Table.new(BROWSER, Rules(), 1).with_roster(settings=SLOW).add_person("Ann").add_person("Ben")
    table = stamped(table.start(), table, 1000)
    before, during, after = Outage(0, 900), Outage(2000, 5000), Outage(2 * DAY, 3 * DAY)
    assert next_due(table, [before, after]) == 1000 + DAY
    assert next_due(table, [before, during, after]) == 4000 + DAY
