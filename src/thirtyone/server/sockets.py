"""One WebSocket, from its hello to its close."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from thirtyone.server.limits import Allowance, Limits, address_of
from thirtyone.server.services import services
from thirtyone.table.database import DamagedGame, StorageError
from thirtyone.table.frames import encode
from thirtyone.table.guest import Guest
from thirtyone.table.requests import Hello, read_hello, read_request
from thirtyone.table.room import Room, refusal
from thirtyone.table.roster import Refused, hashed

POLICY_VIOLATION = 1008
# Starlette raises RuntimeError for a send after the close.
_CLOSED = (WebSocketDisconnect, RuntimeError, ConnectionError)


async def table_socket(socket: WebSocket) -> None:
    house, gate, addresses, _ = services(socket)
    try:
        addresses.check_origin(socket)
    except Refused:
        await socket.close(POLICY_VIOLATION)
        return
    table_id = socket.path_params["table"].lower()
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with gate.connection(address_of(socket)):
                hello = await _hello(socket, gate.limits)
                site = addresses.for_guests(socket)
                guest = Guest(hashed(hello.secret), site and f"{site}/t/{table_id}")
                async with house.visit(table_id) as room:
                    await _converse(socket, room, guest, hello, gate.limits)
        except (Refused, StorageError) as error:
            final = error.code != "limit" if isinstance(error, Refused) else isinstance(error, DamagedGame)
            with suppress(TimeoutError, *_CLOSED):
                async with asyncio.timeout(5):
                    await socket.send_text(encode(refusal(error, final=final)).decode())
                    await socket.close(POLICY_VIOLATION)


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


async def _converse(socket: WebSocket, room: Room, guest: Guest, hello: Hello, limits: Limits) -> None:
    await room.enter(guest, hello)
    telling = asyncio.create_task(_tell(socket, room, guest))
    allowance = Allowance(limits.messages_a_second, limits.message_burst)
    try:
        while True:
            data = await _receive(socket)
            if not allowance.spend():
                raise Refused("limit", f"Too many messages: the limit is {limits.messages_a_second:g} a second")
            try:
                request = read_request(_short_enough(data, limits))
            except Refused as error:
                guest.reply(refusal(error))
            else:
                await room.handle(guest, request)
            if guest.replies:
                # Messages that came together are read without a pause, and their replies would crowd each other out.
                await asyncio.sleep(0)
    finally:
        telling.cancel()
        room.exit(guest)


async def _tell(socket: WebSocket, room: Room, guest: Guest) -> None:
    """A client that does not read holds up only this task."""
    with suppress(*_CLOSED):
        while True:
            await guest.news.wait()
            guest.news.clear()
            for frame in room.frames(guest):
                await socket.send({"type": "websocket.send", "text": encode(frame).decode()})
