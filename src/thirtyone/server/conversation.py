"""One WebSocket, from its hello to its close, whether at a table or a score sheet."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from msgspec import Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from thirtyone.protocol.common import Hello
from thirtyone.protocol.wire import Refused, encode, read_hello
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.table_room import refusal
from thirtyone.server.limits import Allowance, Limits, address_of
from thirtyone.server.services import services
from thirtyone.storage.database import DamagedGame, StorageError

POLICY_VIOLATION = 1008
# Starlette raises RuntimeError for a send after the close.
_CLOSED = (WebSocketDisconnect, RuntimeError, ConnectionError)

Frames = Callable[[Guest], Iterable[Struct]]


async def admit(socket: WebSocket, visit: Callable[[Hello], Awaitable[None]]) -> None:
    """Check the origin and the limits, and read the hello. A refusal that `visit` raises closes the socket."""
    _, gate, addresses, _ = services(socket)
    try:
        addresses.check_origin(socket)
    except Refused:
        await socket.close(POLICY_VIOLATION)
        return
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with gate.connection(address_of(socket)):
                await visit(await _hello(socket, gate.limits))
        except (Refused, StorageError) as error:
            final = error.code != "limit" if isinstance(error, Refused) else isinstance(error, DamagedGame)
            with suppress(TimeoutError, *_CLOSED):
                async with asyncio.timeout(5):
                    await socket.send_text(encode(refusal(error, final=final)).decode())
                    await socket.close(POLICY_VIOLATION)


async def converse(socket: WebSocket, guest: Guest, handle: Callable[[bytes], Awaitable[None]], frames: Frames) -> None:
    """Until the client goes. A refusal that `handle` raises is a reply."""
    limits, telling = services(socket).gate.limits, asyncio.create_task(_tell(socket, guest, frames))
    allowance = Allowance(limits.messages_a_second, limits.message_burst)
    try:
        while True:
            data = await _receive(socket)
            if not allowance.spend():
                raise Refused("limit", f"Too many messages: the limit is {limits.messages_a_second:g} a second")
            try:
                await handle(_short_enough(data, limits))
            except Refused as error:
                guest.reply(refusal(error))
            if guest.replies:
                # Messages that came together are read without a pause, and their replies would crowd each other out.
                await asyncio.sleep(0)
    finally:
        telling.cancel()


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _short_enough(data: str | bytes, limits: Limits) -> bytes:
    data = data.encode() if isinstance(data, str) else data
    if len(data) > limits.message_bytes:
        raise Refused("too_large", f"A message can have at most {limits.message_bytes} bytes")
    return data


async def _hello(socket: WebSocket, limits: Limits) -> Hello:
    try:
        async with asyncio.timeout(limits.hello_seconds):
            return read_hello(_short_enough(await _receive(socket), limits))
    except TimeoutError:
        raise Refused("limit", f"A connection must say hello within {limits.hello_seconds:g} seconds") from None


async def _tell(socket: WebSocket, guest: Guest, frames: Frames) -> None:
    """A client that does not read holds up only this task."""
    with suppress(*_CLOSED):
        while True:
            await guest.news.wait()
            guest.news.clear()
            for frame in frames(guest):
                await socket.send({"type": "websocket.send", "text": encode(frame).decode()})
