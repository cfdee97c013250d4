"""Carries the service's channels over WebSockets, within the limits on messages."""

import asyncio
from contextlib import ExitStack
from typing import cast

from aiohttp import WSCloseCode, WSMsgType, web

from thirtyone.language import tr
from thirtyone.protocol.calls import LinkKind
from thirtyone.protocol.wire import Refused, encode
from thirtyone.rooms.room import refusal
from thirtyone.rooms.service import Caller
from thirtyone.rooms.token_bucket import TokenBucket
from thirtyone.server.context import CONTEXT, language_of
from thirtyone.server.cookie import cookie_of
from thirtyone.server.limits import Limits, address_of

# A client that has been silent for this many seconds is pinged, and dropped if it does not answer in half as long.
HEARTBEAT = 25


async def room_socket(request: web.Request) -> web.WebSocketResponse:
    service, limiter, addresses = request.app[CONTEXT]
    caller = Caller(cookie_of(request), language_of(request), addresses.for_guests(request))
    socket = _Socket(limiter.limits)
    await socket.prepare(request)
    channel = _SocketChannel(socket, limiter.limits)
    with ExitStack() as counted:
        try:
            counted.enter_context(limiter.socket(address_of(request.remote)))
        except Refused as error:
            await channel.send(encode(refusal(error), caller.language))
        else:
            await service.channel(
                cast(LinkKind, request.match_info["kind"]), request.match_info["link"], caller, channel
            )
    await socket.close(code=WSCloseCode.POLICY_VIOLATION)
    return socket


class _Socket(web.WebSocketResponse):
    """A message a little too long gets a refusal. Past four times the limit, the close says how long one may be."""

    def __init__(self, limits: Limits) -> None:
        super().__init__(compress=False, heartbeat=HEARTBEAT, max_msg_size=4 * limits.message_bytes, timeout=5)
        self.too_big = f"A message can have at most {limits.message_bytes} bytes".encode()

    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        message = self.too_big if code == WSCloseCode.MESSAGE_TOO_BIG else message
        return await super().close(code=code, message=message, drain=drain)


class _SocketChannel:
    def __init__(self, socket: web.WebSocketResponse, limits: Limits) -> None:
        self._socket, self._limits = socket, limits
        self._rate = TokenBucket(limits.messages_a_second, limits.message_burst)
        self._greeted = False

    async def send(self, frame: bytes) -> None:
        await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def receive(self) -> bytes:
        limits = self._limits
        try:
            message = (
                await self._socket.receive()
                if self._greeted
                else await asyncio.wait_for(self._socket.receive(), limits.hello_seconds)
            )
        except TimeoutError:
            late = tr("A connection must say hello within {number} seconds", number=limits.hello_seconds)
            raise Refused("limit", late) from None
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise ConnectionError
        if self._greeted and not self._rate.take():
            raise Refused(
                "limit", tr("Too many messages: the limit is {number} a second", number=limits.messages_a_second)
            )
        self._greeted = True
        data: bytes = message.data.encode() if message.type is WSMsgType.TEXT else message.data
        if len(data) > limits.message_bytes:
            raise Refused("too_large", tr("A message can have at most {number} bytes", number=limits.message_bytes))
        return data
