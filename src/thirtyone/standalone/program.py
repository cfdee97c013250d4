"""The entry point for the browser's web worker, which carries the service's calls, streams and channels.

Each request has a number, and is answered in any number of parts.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import date
from math import inf
from pathlib import Path
from typing import Any, Literal, Protocol

import msgspec

from thirtyone.language import language_for, tr
from thirtyone.language.language import Suits
from thirtyone.protocol import calls
from thirtyone.protocol.common import Message
from thirtyone.protocol.identity import Tokens, hashed
from thirtyone.protocol.player import Erase, Erased
from thirtyone.protocol.wire import Refused, encode, read, read_hello
from thirtyone.rooms.limits import LimitedChannel
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.room import REFUSABLE, Room, refusal
from thirtyone.rooms.service import Caller, File, Service
from thirtyone.rooms.worker import InlineWorker
from thirtyone.standalone import saved_data
from thirtyone.standalone.guests import LIMITS, EraseGuest, GuestGate, OpenChannel, SharedLink
from thirtyone.standalone.storage import BrowserStorage, WriteBlocks
from thirtyone.storage import deleting, devices
from thirtyone.storage.erasing import Erasure
from thirtyone.storage.errors import NewerDatabase, StorageError

# A request's last part is an empty "end", or a refusal. A file's "name" comes before its contents.
# An empty refusal stands for a lost connection.
Post = Callable[[int, Literal["part", "name", "end", "refused"], bytes], None]

# The device's own player. Every browser gives them the same cookie, so they are at home in a loaded file. Guests have
# no cookie, and are known by their secrets.
COOKIE = "0" * 32
# One page has one room open, but a room that was left lingers for a while.
MAX_ROOMS = 100

_FAULT = tr("Something went wrong, and nothing was changed. Load the page again")


class SaveData(Message, tag="save_data"):
    preferences: dict[str, Any]


class CompareData(Message, tag="compare_data"):
    """Returns the holdings of the file that comes with the request, and those of this device."""


class LoadData(Message, tag="load_data"):
    """Replaces the database with that of the file which comes with the request, and returns the file's preferences."""


Request = calls.Call | calls.AskReview | OpenChannel | SaveData | CompareData | LoadData


class _Envelope(msgspec.Struct):
    request: msgspec.Raw
    lang: str
    suits: Suits
    guest: SharedLink | None = None  # set if the request is from another phone


class _Channel:
    def __init__(self, post: Callable[[bytes], None]) -> None:
        self.inbox: asyncio.Queue[str] = asyncio.Queue()
        self._post = post

    async def receive(self) -> str:
        return await self.inbox.get()

    async def send(self, frame: bytes) -> None:
        self._post(frame)


class _GuestChannel(LimitedChannel):
    async def receive(self) -> bytes:
        is_first, message = not self._greeted, await super().receive()
        # Anyone can read the cookie in this file. As a room's secret, it would be a token of the host's too.
        if is_first and read_hello(message).secret == COOKIE:
            raise Refused("bad_message", "A secret must be random")
        return message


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
    service = Service(
        RoomRegistry(storage, InlineWorker(), MAX_ROOMS, LIMITS.connections_per_table, speed, seed, on_phone=True)
    )
    service.players.eraser.resume()
    return Program(service, storage, Path(folder, "scratch"), post)


class Program:
    def __init__(self, service: Service, storage: BrowserStorage, scratch: Path, post: Post) -> None:
        self._service, self._storage, self._scratch, self._post = service, storage, scratch, post
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._channels: dict[int, _Channel] = {}
        self._guests: set[int] = set()  # the requests that are from other phones
        self._gate = GuestGate()

    def ask(self, number: int, text: str, file: Bytes) -> None:
        try:
            envelope = read(text, _Envelope, "request")
        except Refused as error:
            # JavaScript writes JSON that cannot be read here, as for half of an emoji.
            self._post(number, "refused", encode(refusal(error)))
            return
        self._channels[number] = _Channel(lambda part: self._post(number, "part", part))
        self._tasks[number] = asyncio.create_task(self._run(number, envelope, file.to_bytes()))

    def send(self, number: int, text: str) -> None:
        """Pass a message to the room that this request has opened."""
        if number in self._channels:
            self._channels[number].inbox.put_nowait(text)

    def cancel(self, number: int) -> None:
        if number in self._tasks:
            self._tasks[number].cancel()

    async def _run(self, number: int, envelope: _Envelope, file: bytes) -> None:
        text, guest = bytes(envelope.request), envelope.guest
        caller = Caller(None if guest else COOKIE, language_for(envelope.lang, envelope.suits))
        if guest:
            self._guests.add(number)
        try:
            request = self._gate.admit(text, guest) if guest else read(text, Request, "request")
            await self._answer(number, request, caller, file)
            self._post(number, "end", b"")
        except REFUSABLE as error:
            self._post(number, "refused", encode(refusal(error), caller.language))
        except Exception:
            logging.getLogger("thirtyone").exception("A request failed")
            self._post(number, "refused", encode(refusal(Refused("worker", _FAULT), final=True), caller.language))
        finally:
            del self._tasks[number], self._channels[number]
            self._guests.discard(number)

    async def _answer(self, number: int, request: Request | EraseGuest, caller: Caller, file: bytes) -> None:
        service, storage, channel = self._service, self._storage, self._channels[number]
        answer: object
        match request:
            case OpenChannel(kind, link):
                limited = channel if caller.cookie else _GuestChannel(channel, LIMITS)
                return await service.channel(kind, link, caller, limited)
            case calls.AskReview():
                async with aclosing(service.stream(request)) as lines:
                    async for line in lines:
                        await channel.send(encode(line, caller.language))
                return None
            case SaveData(preferences):
                image = await storage.read(lambda _: storage.image)
                answer = File(f"thirtyone-{date.today()}.zip", "application/zip", saved_data.pack(image, preferences))
            case CompareData():
                *_, held = saved_data.unpack(file, self._scratch)
                answer = {"file": held, "device": await storage.read(saved_data.holdings)}
            case LoadData():
                image, answer, _ = saved_data.unpack(file, self._scratch)
                await self._hang_up_on_guests()
                # Were a room left open, it could write its game into the new database.
                service.rooms.close_all()
                await storage.replace(image)
            case Erase():
                answer = await self._erase_all(request, caller)
            case EraseGuest():
                # The guest's tokens go first, so they could not ask again for an erasure that was cut short.
                answer = await asyncio.shield(self._erase_guest(request, caller))
            case _:
                answer = await service.call(request, caller)
        if not isinstance(answer, File):
            return await channel.send(encode(answer, caller.language))
        content = answer.content
        self._post(number, "name", encode([answer.name, answer.media_type]))
        return await channel.send(content if isinstance(content, bytes) else b"".join([each async for each in content]))

    async def _hang_up_on_guests(self) -> None:
        """End guests' requests as a lost connection does. Closing a room would tell them that it is deleted."""
        while self._guests:
            task = self._tasks[number := self._guests.pop()]
            task.cancel()
            self._post(number, "refused", b"")
            await asyncio.wait([task])

    async def _erase_guest(self, request: EraseGuest, caller: Caller) -> Erased:
        players = self._service.players
        guest = (await self._storage.read(devices.identify, Tokens(None, hashed(request.secret)), request.link)).player
        if guest is None or guest == (await players.player(COOKIE)).id:
            return Erased(complete=True, found=False)
        return Erased(await players.eraser.erase(Erasure(guest, caller.language.code, frozenset())))

    async def _erase_all(self, request: Erase, caller: Caller) -> object:
        """Erase the player, and what guests have left here, which nobody could reach afterwards."""
        rooms, storage = self._service.rooms, self._storage
        await rooms.change_or_delete(await storage.read(deleting.idle_rooms, inf), Room.delete)
        answer = await self._service.call(request, caller)
        for guest in await storage.read(deleting.idle_players, inf):
            while await storage.write(deleting.delete_player, guest):
                pass
        return answer
