"""Runs rooms with no server, on an event loop that needs no socket and never waits, with clients beside them."""

import asyncio
import json
import secrets
import time
from contextlib import AsyncExitStack
from unittest.mock import patch

from harness.games import SEED
from thirtyone.protocol.calls import NewTable
from thirtyone.protocol.common import PROTOCOL, Hello
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.rooms.worker import InlineWorker
from thirtyone.storage import changes
from thirtyone.storage.interface import Write
from thirtyone.table.changes import new_table


class _Selector:
    def __init__(self):
        self.now = 0.0

    def select(self, timeout):
        assert timeout is not None, "everything waits, and nothing is due"
        self.now += timeout
        return []


class InstantLoop(asyncio.BaseEventLoop):
    """An event loop whose clock jumps to whatever is due next."""

    def __init__(self):
        super().__init__()
        self._selector = _Selector()

    def time(self):
        return self._selector.now

    def _process_events(self, events):
        pass


def run_instantly(coroutine):
    """Run a coroutine on an `InstantLoop`. An error in a task of the rooms' own fails the run too."""
    errors, began = [], time.time()
    with (
        asyncio.Runner(loop_factory=InstantLoop) as runner,
        patch.object(Scheduler, "wall_clock", lambda _: began + runner.get_loop().time()),
    ):
        runner.get_loop().set_exception_handler(lambda _, context: errors.append(context))
        result = runner.run(coroutine)
    assert not errors, errors
    return result


async def deliver():
    """Let the clients take the frames that are due to them. A view takes a turn of the loop of its own."""
    for _ in range(3):
        await asyncio.sleep(0)


class DirectStorage:
    """The plainest `Storage`, which uses the store at once."""

    def __init__(self, store):
        self._store = store

    async def read(self, query, *arguments):
        return self._store.read(query, *arguments)

    def write(self, update, *arguments):
        done = Write()
        done.set_result(self._store.write(update, *arguments))
        return done

    def save(self, change):
        return self.write(changes.save, [change])

    async def empty_log(self):
        return self._store.empty_log()


class LocalRooms(AsyncExitStack):
    """A registry on a store. Leaving it ends every client's visit."""

    def __init__(self, store, worker=None, storage=None, on_phone=False):
        super().__init__()
        storage, worker = storage or DirectStorage(store), worker or InlineWorker()
        self.registry = RoomRegistry(storage, worker, 100, 100, seed=SEED, on_phone=on_phone)
        self.callback(self.registry.close)

    async def keep_time(self):
        """Run the scheduler, as a server does."""
        await self.registry.scheduler.start()
        self.callback(asyncio.create_task(self.registry.scheduler.run(self.registry.wake)).cancel)
        return self

    async def new_table(self, **options):
        """Make a table, and return its host's client."""
        secret = secrets.token_hex(16)
        table = new_table(NewTable("Ann", secret, **options), SEED)
        await self.registry.add(table, secret, None)
        return await self.visit("table", table.id, secret)

    async def visit(self, kind, link, secret=None, cookie=None, claim=None):
        client = await self.enter_async_context(LocalClient(link, secret or secrets.token_hex(16)))
        visit = self.registry.visit(kind, link, client.guest, Hello(PROTOCOL, client.secret, claim), cookie)
        client.room = await client.enter_async_context(visit)
        client.callback(asyncio.create_task(client.listen()).cancel)
        await deliver()
        return client


class LocalClient(AsyncExitStack):
    """A guest until it is closed. `latest` has the last frame of each type, and `frames` all of them."""

    def __init__(self, link, secret):
        super().__init__()
        self.link, self.secret, self.frames, self.latest = link, secret, [], {}
        self.guest, self.reading = Guest(), asyncio.Event()
        self.reading.set()
        self._heard = asyncio.Event()

    @property
    def view(self):
        return self.latest.get("view")

    async def listen(self):
        """Take each frame, while `reading` is set."""
        async for data in self.room.frames(self.guest):
            self.frames.append(frame := json.loads(data))
            self.latest[frame["type"]] = frame
            self._heard.set()
            await self.reading.wait()

    async def send(self, type, **fields):
        await self.room.receive(self.guest, json.dumps({"type": type, **fields}))
        await deliver()

    async def until(self, condition):
        async with asyncio.timeout(3600):
            while not condition():
                self._heard.clear()
                await self._heard.wait()

    async def ask(self, answer, type, **fields):
        """Send a message, and return the next frame of the type `answer`."""
        self.latest.pop(answer, None)
        await self.send(type, **fields)
        await self.until(lambda: answer in self.latest)
        return self.latest[answer]

    async def move(self, move):
        view, move_id = self.view, secrets.token_hex(8)
        await self.send("move", id=move_id, game=view["game"], position=view["position"], move=move)
        await self.until(lambda: self.view["played"] == move_id)

    async def wait_for_turn(self):
        """Read each showdown as it comes. Return whether there is a move to make, and not a winner."""
        while not self.view["legal_moves"] and self.view["winner"] is None:
            view = self.view
            await self.send("read", game=view["game"], rounds=view["results_from"] + len(view["results"]))
            if view["guide"] and view["guide"]["waits"]:
                await self.send("go_on", position=view["position"])
            await self.until(lambda view=view: self.view is not view)
        return self.view["winner"] is None
