"""Changes uvicorn's protocols to drop clients that stall, and to let rooms write to their sockets directly."""

import asyncio
from collections.abc import Callable
from functools import lru_cache, partial

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from thirtyone.server.limits import Limiter, Limits, address_of

# More frames than this would no longer fit in the processor's cache.
_MOST_HELD = 200


class _Deadline:
    """Aborts a connection unless it is cancelled in time."""

    def __init__(self) -> None:
        self.timer: asyncio.TimerHandle | None = None

    def start(self, transport: asyncio.Transport, seconds: float) -> None:
        self.timer = asyncio.get_running_loop().call_later(seconds, transport.abort)

    def cancel(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None


def http_protocol(limiter: Limiter) -> type[asyncio.Protocol]:
    """Make an HTTP protocol with deadlines. Uvicorn's waits for ever for a request, and for its answer to be read."""

    class TimedHttp(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._address, self._request, self._stall = address_of(self.client), _Deadline(), _Deadline()
            self._begin_request()

        def handle_events(self) -> None:
            """This runs when bytes arrive, and after each answer."""
            super().handle_events()
            waiting = self.conn.their_state in (h11.IDLE, h11.SEND_BODY) and self in self.connections
            if not waiting:
                self._end_request()
            # Between requests, uvicorn's own timer closes the connection, unless more bytes have stopped that timer.
            elif self.timeout_keep_alive_task is None:
                self._begin_request()
            if self.conn.their_state is h11.SEND_BODY:
                self.loop.call_soon(self._count_for_the_visitor)

        def _count_for_the_visitor(self) -> None:
            """Once the headers are read, a slow body counts against a proxy's visitor, and not against all of them."""
            visitor = address_of(self.scope["client"])
            if self._request.timer and visitor != self._address:
                self._end_request()
                self._begin_request(visitor)

        def pause_writing(self) -> None:
            super().pause_writing()
            self._stall.start(self.transport, limiter.limits.stalled_seconds)

        def resume_writing(self) -> None:
            super().resume_writing()
            self._stall.cancel()

        def connection_lost(self, exc: Exception | None) -> None:
            self._end_request()
            self._stall.cancel()
            super().connection_lost(exc)

        def _begin_request(self, visitor: str | None = None) -> None:
            if self._request.timer is None:
                self._address = visitor or address_of(self.client)
                self._request.start(self.transport, limiter.begin_request(self._address))

        def _end_request(self) -> None:
            if self._request.timer:
                self._request.cancel()
                limiter.end_request(self._address)

    return TimedHttp


class Outbox:
    """Holds the frames that are made in one pass of the event loop, and then writes them all.

    Writing each as it is made would switch between Python and the system all the time, which slows both.
    """

    def __init__(self) -> None:
        self._frames: list[tuple[asyncio.Transport, bytes]] = []

    def add(self, transport: asyncio.Transport, frame: bytes) -> None:
        if not self._frames:
            asyncio.get_running_loop().call_soon(self.flush)
        self._frames.append((transport, _header(len(frame)) + frame))
        if len(self._frames) >= _MOST_HELD:
            self.flush()

    def flush(self) -> None:
        frames, self._frames = self._frames, []
        for transport, frame in frames:
            if not transport.is_closing():
                transport.write(frame)


@lru_cache(maxsize=4096)
def _header(length: int) -> bytes:
    """Give the bytes that precede a text message. A server does not mask, so only the length matters."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


class SocketOutlet:
    """Takes a room's frames past ASGI to a WebSocket's transport, which saves waking a task for each reader."""

    __slots__ = ("flush", "on_ready", "ready", "send")

    def __init__(self, transport: asyncio.Transport, outbox: Outbox) -> None:
        self.send, self.flush = partial(outbox.add, transport), outbox.flush
        self.ready = True
        self.on_ready: Callable[[], None] | None = None


def socket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    """Make a WebSocket protocol with limits. Uvicorn's waits for ever on a full socket, and adds pongs to it."""

    outbox = Outbox()

    class TimedSocket(WebSocketsSansIOProtocol):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            self._stall, self._bytes_since_stall = _Deadline(), 0
            self._outlet = SocketOutlet(self.transport, outbox)
            self.app_state = {**self.app_state, "outlet": self._outlet}

        def pause_writing(self) -> None:
            super().pause_writing()
            self._outlet.ready, self._bytes_since_stall = False, 0
            self._stall.start(self.transport, limits.stalled_seconds)

        def resume_writing(self) -> None:
            super().resume_writing()
            self._stall.cancel()
            self._outlet.ready = True
            if self._outlet.on_ready:
                self._outlet.on_ready()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stall.cancel()
            super().connection_lost(exc)
            # The parser and its connection point at each other, which only a garbage collection would undo.
            self.conn.parser.close()

        def data_received(self, data: bytes) -> None:
            if self._stall.timer:
                self._bytes_since_stall += len(data)
                if self._bytes_since_stall > limits.message_burst * limits.message_bytes:
                    self.transport.abort()
                    return
            super().data_received(data)

    return TimedSocket
