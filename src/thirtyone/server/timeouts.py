"""Uvicorn's protocols, changed to drop a client that stops sending its request or stops reading."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from thirtyone.server.limits import Limiter, Limits, address_of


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
    """Uvicorn's own waits for ever for a request, and for its answer to be read."""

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

        def _begin_request(self) -> None:
            if self._request.timer is None:
                self._request.start(self.transport, limiter.begin_request(self._address))

        def _end_request(self) -> None:
            if self._request.timer:
                self._request.cancel()
                limiter.end_request(self._address)

    return TimedHttp


def socket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    """Uvicorn's own waits for ever to close a full socket, and answers pings into it without limit."""

    class TimedSocket(WebSocketsSansIOProtocol):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            self._stall, self._bytes_since_stall = _Deadline(), 0

        def pause_writing(self) -> None:
            super().pause_writing()
            self._bytes_since_stall = 0
            self._stall.start(self.transport, limits.stalled_seconds)

        def resume_writing(self) -> None:
            super().resume_writing()
            self._stall.cancel()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stall.cancel()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            if self._stall.timer:
                self._bytes_since_stall += len(data)
                if self._bytes_since_stall > limits.message_burst * limits.message_bytes:
                    self.transport.abort()
                    return
            super().data_received(data)

    return TimedSocket
