"""Serves one WebSocket from its hello to its close, whether at a table or a score sheet."""

import asyncio
from contextlib import suppress
from typing import Any, cast

from starlette.websockets import WebSocket, WebSocketDisconnect

from thirtyone.language import language_for, tr
from thirtyone.protocol.common import Hello
from thirtyone.protocol.wire import Refused, encode, read_hello
from thirtyone.rooms.allowance import Allowance
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.registry import LinkKind
from thirtyone.rooms.room import Room, refusal
from thirtyone.server.cookie import cookie_of
from thirtyone.server.limits import Limits, address_of
from thirtyone.server.services import language_of, services
from thirtyone.storage.errors import DamagedGame, StorageError

POLICY_VIOLATION = 1008
# Starlette raises RuntimeError for a send after the close.
_CLOSED = (WebSocketDisconnect, RuntimeError, ConnectionError)


async def room_socket(socket: WebSocket) -> None:
    """Check the origin and the limits, read the hello, and be a guest of the room until the client goes."""
    rooms, limiter, addresses, _ = services(socket)
    [(kind, link)] = socket.path_params.items()
    try:
        addresses.check_origin(socket)
    except Refused:
        await socket.close(POLICY_VIOLATION)
        return
    language = language_of(socket)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with limiter.socket(address_of(socket.client)):
                hello, site = await _hello(socket, limiter.limits), addresses.for_guests(socket)
                language = language_for(hello.lang, hello.suits)
                outlet, cookie = socket.state.outlet, cookie_of(socket)
                async with rooms.visit(cast(LinkKind, kind), link.lower(), hello, outlet, site, cookie) as (
                    room,
                    guest,
                ):
                    # In a task of its own, each message need not resume a dozen layers of routing and middleware.
                    try:
                        await asyncio.create_task(_relay(socket, room, guest, limiter.limits))
                    finally:
                        language = guest.language
        except (Refused, StorageError) as error:
            final = error.code != "limit" if isinstance(error, Refused) else isinstance(error, DamagedGame)
            socket.state.outlet.flush()
            with suppress(TimeoutError, *_CLOSED):
                async with asyncio.timeout(5):
                    await socket.send_text(encode(refusal(error, final=final), language).decode())
                    await socket.close(POLICY_VIOLATION)


async def _hello(socket: WebSocket, limits: Limits) -> Hello:
    try:
        async with asyncio.timeout(limits.hello_seconds):
            data = await _receive(socket)
    except TimeoutError:
        raise Refused(
            "limit", tr("A connection must say hello within {number} seconds", number=limits.hello_seconds)
        ) from None
    if len(data) > limits.message_bytes:
        raise _too_large(limits)
    return read_hello(data)


async def _relay(socket: WebSocket, room: Room[Any], guest: Guest, limits: Limits) -> None:
    allowance = Allowance(limits.messages_a_second, limits.message_burst)
    while True:
        data = await _receive(socket)
        if not allowance.spend():
            raise Refused(
                "limit", tr("Too many messages: the limit is {number} a second", number=limits.messages_a_second)
            )
        if len(data) > limits.message_bytes:
            guest.replies.append(refusal(_too_large(limits)))
            room.tell()
        else:
            await room.receive(guest, data)


async def _receive(socket: WebSocket) -> bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or b""
    return data.encode() if isinstance(data, str) else data


def _too_large(limits: Limits) -> Refused:
    return Refused("too_large", tr("A message can have at most {number} bytes", number=limits.message_bytes))
