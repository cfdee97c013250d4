"""Carries the service's channels over WebSockets, within the limits on messages."""

from contextlib import ExitStack
from typing import cast

from aiohttp import WSCloseCode, WSMsgType, web

from thirtyone.protocol.calls import LinkKind
from thirtyone.protocol.wire import Refused, encode
from thirtyone.rooms.limits import LimitedChannel, Limits
from thirtyone.rooms.room import refusal
from thirtyone.rooms.service import Caller
from thirtyone.server.context import CONTEXT, language_of
from thirtyone.server.cookie import cookie_of
from thirtyone.server.limits import address_of

# A client that has been silent for this many seconds is pinged, and dropped if it does not answer in half as long.
HEARTBEAT = 25


async def room_socket(request: web.Request) -> web.WebSocketResponse:
    service, limiter, addresses = request.app[CONTEXT]
    caller = Caller(cookie_of(request), language_of(request), addresses.for_guests(request))
    socket = _Socket(limiter.limits)
    await socket.prepare(request)
    channel = LimitedChannel(_SocketChannel(socket), limiter.limits)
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
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket

    async def send(self, frame: bytes) -> None:
        await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise ConnectionError
        return cast(str | bytes, message.data)
