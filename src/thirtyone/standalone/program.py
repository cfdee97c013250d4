"""Is what the page's worker talks to. Each request has a number, and is answered in any number of parts."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any, Literal, Protocol

import msgspec

from thirtyone.language import Language, language_for, tr
from thirtyone.language.language import Suits
from thirtyone.protocol.wire import Refused, encode, read_hello
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.room import REFUSABLE, refusal
from thirtyone.rooms.worker import InlineWorker
from thirtyone.standalone.calls import COOKIE, Calls
from thirtyone.standalone.storage import BrowserStorage, WriteBlocks
from thirtyone.storage.errors import DamagedGame, NewerDatabase, StorageError

# A request's last part is an empty "end", or a refusal.
Post = Callable[[int, Literal["part", "end", "refused"], bytes], None]

# One page has one room open, but a room that was left lingers for a while.
MOST_ROOMS = MOST_GUESTS = 100

_FAULT = tr("Something went wrong, and nothing was changed. Load the page again")


class Request(msgspec.Struct):
    """Holds a name and its arguments. The name "visit" opens a channel to a room."""

    call: list[Any]
    lang: str
    suits: Suits


class _Outlet:
    ready = True

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self.on_ready: Callable[[], None] | None = None

    def send(self, frame: bytes) -> None:
        self._send(frame)


class Bytes(Protocol):
    """An array that JavaScript has handed over."""

    def to_bytes(self) -> bytes: ...


async def start(
    folder: str, image: Bytes, write: WriteBlocks, post: Post, speed: float = 1, seed: int | None = None
) -> "Program | Literal['newer', 'damaged']":
    """Open a browser's database, or say why not. For tests, `speed` divides every wait, and `seed` fixes the cards."""
    try:
        storage = BrowserStorage(Path(folder, "data"), image.to_bytes(), write)
    except StorageError as error:
        return "newer" if isinstance(error, NewerDatabase) else "damaged"
    # This stores an upgrade. A full disk must not keep the player from their games.
    with suppress(StorageError):
        await storage.empty_log()
    rooms = RoomRegistry(storage, InlineWorker(), MOST_ROOMS, MOST_GUESTS, speed, seed)
    calls = Calls(rooms, storage, Path(folder, "scratch"))
    calls.players.eraser.resume()
    return Program(rooms, calls, post)


class Program:
    def __init__(self, rooms: RoomRegistry, calls: Calls, post: Post) -> None:
        self._rooms, self._calls, self._post = rooms, calls, post
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._inboxes: dict[int, asyncio.Queue[str]] = {}

    def ask(self, number: int, text: str, file: Bytes) -> None:
        request = msgspec.json.decode(text, type=Request)
        language = language_for(request.lang, request.suits)
        if request.call[0] == "visit":
            self._inboxes[number] = asyncio.Queue()
            work = self._visit(number, request.call)
        else:
            work = self._answer(number, request.call, language, file.to_bytes())
        self._tasks[number] = asyncio.create_task(self._finish(number, work, language))

    def send(self, number: int, text: str) -> None:
        """Pass a message to the room that this request has opened."""
        if number in self._inboxes:
            self._inboxes[number].put_nowait(text)

    def cancel(self, number: int) -> None:
        if number in self._tasks:
            self._tasks[number].cancel()

    async def _finish(self, number: int, work: Coroutine[None, None, None], language: Language) -> None:
        try:
            await work
            self._post(number, "end", b"")
        except REFUSABLE as error:
            final = isinstance(error, Refused | DamagedGame)
            self._post(number, "refused", encode(refusal(error, final=final), language))
        except Exception:
            logging.getLogger("thirtyone").exception("A request failed")
            self._post(number, "refused", encode(refusal(Refused("worker", _FAULT), final=True), language))
        finally:
            del self._tasks[number]
            self._inboxes.pop(number, None)

    async def _answer(self, number: int, call: list[Any], language: Language, file: bytes) -> None:
        async with aclosing(self._calls.answer(call, language, file)) as parts:
            async for part in parts:
                self._post(number, "part", part if isinstance(part, bytes) else encode(part, language))

    async def _visit(self, number: int, call: list[Any]) -> None:
        (_, kind, link), inbox = call, self._inboxes[number]
        hello, outlet = read_hello(await inbox.get()), _Outlet(lambda frame: self._post(number, "part", frame))
        async with self._rooms.visit(kind, link, hello, outlet, None, COOKIE) as (room, guest):
            while True:
                await room.receive(guest, await inbox.get())
