"""A room's writer and its life, with storage and workers that the tests hold up or break."""

import asyncio
import gc
import weakref

import pytest

from harness.clients import SHORT
from harness.databases import FillableStore, add_room, run_sql
from harness.local import DirectStorage, LocalRooms, deliver, run_instantly
from harness.tables import ANN, ENDLESS, SECRET, long_table
from thirtyone.protocol.table import ViewFrame
from thirtyone.protocol.views import view_from_frame
from thirtyone.protocol.wire import encode, read
from thirtyone.rooms.records import finished_record
from thirtyone.rooms.worker import InlineWorker, WorkerFailed
from thirtyone.storage import tables
from thirtyone.storage.errors import DamagedGame
from thirtyone.storage.interface import Write


@pytest.fixture
def store(tmp_path):
    with FillableStore(tmp_path) as store:
        yield store


class HeldWorker(InlineWorker):
    """No short job starts until `released` is set."""

    def __init__(self):
        self.asked, self.released = asyncio.Event(), asyncio.Event()

    async def run(self, make_job):
        self.asked.set()
        await self.released.wait()
        return await super().run(make_job)


class BrokenWorker(InlineWorker):
    async def run(self, make_job):
        raise WorkerFailed

    async def stream(self, make_job):
        yield await self.run(make_job)


class SlowStorage(DirectStorage):
    def save(self, change):
        super().save(change)
        write = Write()
        asyncio.get_running_loop().call_later(1, write.set_result, None)
        return write


async def watching(rooms, bots, rules):
    ann = await rooms.new_table(bots=bots, rules=rules)
    await ann.send("sit", seated=False)
    await ann.ask("view", "start", after=0)
    return ann


async def play_first_moves(ann):
    while await ann.wait_for_turn():
        await ann.move(ann.view["legal_moves"][0])


def test_a_room_keeps_up_with_the_disk_when_a_commit_is_cancelled(store):
    async def scene():
        async with LocalRooms(store, storage=SlowStorage(store)) as rooms:
            ann = await rooms.new_table()
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(ann.send("add_bot", level="steady"), 0.5)
            return ann.room.value

    table = run_instantly(scene())
    assert store.read(tables.load_table, table.id, "browser").roster == table.roster
    assert len(table.present) == 2


def test_a_closed_room_is_freed_with_no_search_for_cycles(store):
    async def scene():
        async with LocalRooms(store) as rooms:
            ann = await rooms.new_table(bots=["steady"], start=True)
            await ann.aclose()
            room = weakref.ref(vars(ann).pop("room"))
            await asyncio.sleep(31)
            return len(rooms.registry), room()

    gc.disable()
    try:
        assert run_instantly(scene()) == (0, None)
    finally:
        gc.enable()


def test_a_client_that_is_not_reading_gets_one_view_with_all_that_it_missed(store):
    async def scene():
        async with LocalRooms(store) as rooms:
            ann = await watching(rooms, ["steady", "steady"], SHORT)
            ann.reading.clear()
            await ann.send("ping")
            told = len(ann.view["events"])
            ann.frames.clear()
            await asyncio.sleep(600)
            assert not ann.frames
            ann.reading.set()
            await deliver()
            assert [frame["type"] for frame in ann.frames] == ["table", "view"]
            assert told + len(ann.view["events"]) == len(ann.room.value.game.view(None).events)

    run_instantly(scene())


def test_a_table_goes_on_while_its_expert_thinks_and_a_skip_overtakes_that_move(store):
    async def scene():
        async with LocalRooms(store, worker := HeldWorker()) as rooms:
            ann = await watching(rooms, ["expert", "expert"], SHORT)
            await worker.asked.wait()
            assert (await ann.ask("table", "join", name="Anna"))["members"][0]["name"] == "Anna"
            end = await ann.ask("view", "skip")
            assert end["winner"] is not None
            worker.released.set()
            await asyncio.sleep(10)
            assert ann.view["position"] == end["position"]
            assert "refused" not in ann.latest

    run_instantly(scene())


def test_without_a_worker_experts_still_move_and_hints_and_skips_say_so(store):
    async def scene():
        async with LocalRooms(store, BrokenWorker()) as rooms:
            ann = await rooms.new_table(bots=["expert"], rules=SHORT, start=True)
            assert await ann.wait_for_turn()
            assert (await ann.ask("refused", "hint"))["code"] == "worker"
            await play_first_moves(ann)
            watcher = await watching(rooms, ["steady", "steady"], SHORT)
            assert (await watcher.ask("refused", "skip"))["code"] == "worker"
            await watcher.until(lambda: watcher.view["winner"] is not None)

    run_instantly(scene())


@pytest.mark.parametrize("answer", [lambda view: int("-".join(view.hand)), lambda view: "swap all"])
def test_a_failing_bot_stops_no_game_and_tells_no_cards(store, monkeypatch, caplog, answer):
    async def scene():
        async with LocalRooms(store) as rooms:
            await play_first_moves(await rooms.new_table(bots=["steady", "expert"], rules=SHORT, start=True))
            watcher = await watching(rooms, ["steady", "steady"], SHORT)
            assert (await watcher.ask("view", "skip"))["phase"] == "over"

    monkeypatch.setattr("thirtyone.table.bot_moves.table_bot", lambda *_: answer)
    run_instantly(scene())
    assert caplog.text.count("A bot failed with ValueError") == 1
    assert "invalid literal" not in caplog.text


def test_a_skip_that_cannot_be_saved_is_refused_and_can_be_asked_again(store):
    async def scene():
        async with LocalRooms(store) as rooms:
            ann, full = await watching(rooms, ["steady", "steady"], SHORT), store.path.parent / "full"
            full.touch()
            assert (await ann.ask("refused", "skip"))["code"] == "storage"
            assert ann.view["position"] == store.read(tables.load_table, ann.link, "browser").position
            full.unlink()
            assert (await ann.ask("view", "skip"))["winner"] is not None

    run_instantly(scene())


def test_a_skip_is_dropped_with_its_room_and_keeps_what_it_has_played(store):
    async def scene():
        async with LocalRooms(store, storage=SlowStorage(store)) as rooms:
            ann = await watching(rooms, ["expert"] * 8, ENDLESS)
            assert (await ann.ask("view", "skip"))["winner"] is None, "a long skip shows how far it has come"
            await ann.aclose()
            await asyncio.sleep(60)
            assert (len(rooms.registry), len(asyncio.all_tasks())) == (0, 1)
            again = await rooms.visit("table", ann.link, ann.secret)
            await again.until(lambda: again.view)
            assert again.view["position"] > ann.view["position"]
            assert again.view["winner"] is None

    run_instantly(scene())


@pytest.fixture(scope="module")
def long():
    return long_table(10_000)


@pytest.mark.parametrize("work", ["open", "reload", "download"])
def test_a_long_game_gives_other_tables_a_turn_many_times_over(store, long, work):
    """On this loop only a pause lets time pass, so the other table changes once for each pause in the long work."""

    async def full_view(rooms):
        ann = await rooms.visit("table", long.id, SECRET)
        await ann.until(lambda: ann.view and not ann.view["more"])
        return [frame for frame in ann.frames if frame["type"] == "view"]

    async def scene():
        async with LocalRooms(store) as rooms:
            registry, turns = rooms.registry, 0
            if work == "reload":
                await full_view(rooms)
            other = await rooms.new_table()
            download = work == "download"
            task = asyncio.create_task(finished_record(registry, long.id, 1) if download else full_view(rooms))
            while not task.done():
                await other.ask("table", "sit", seated=turns % 2 == 1)
                await asyncio.sleep(0.001)
                turns += 1
            return task.result(), turns

    store.write(add_room, long, ANN)
    found, turns = run_instantly(scene())
    if work == "download":
        assert found == long.game.record()
        assert turns > 1
    else:
        view = None
        for page in found:
            view = view_from_frame(read(encode(page), ViewFrame), view)
        assert view == long.game.view(0)
        assert turns >= len(found) > 2


def test_a_game_in_play_that_is_marked_as_won_gives_no_record(store):
    async def scene():
        async with LocalRooms(store) as rooms:
            ann = await rooms.new_table(bots=["steady"], start=True)
            run_sql(store.path.parent, "UPDATE games SET winner = 0")
            with pytest.raises(DamagedGame):
                await finished_record(rooms.registry, ann.link, 1)

    run_instantly(scene())


def test_a_skip_whose_job_is_lost_at_its_end_leaves_the_rematch_alone(store):
    class LosingWorker(InlineWorker):
        async def stream(self, make_job):
            yield [item for item in make_job()() if item]
            await asyncio.sleep(1)
            async for items in super().stream(make_job):
                yield items

    async def scene():
        async with LocalRooms(store, LosingWorker()) as rooms:
            ann = await watching(rooms, ["steady", "steady"], SHORT)
            await ann.send("skip")
            await asyncio.sleep(0.5)
            await ann.send("sit", seated=True)
            await ann.ask("view", "start", after=1)
            await asyncio.sleep(60)
            assert (ann.view["game"], ann.view["winner"]) == (2, None)

    run_instantly(scene())
