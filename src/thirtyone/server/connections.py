"""Deadlines for clients that stall. aiohttp would wait for ever for a request, or for its answer to be read."""

import asyncio
from typing import cast

from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Limiter, address_of

# A connection is kept for this many seconds between requests. Caddy keeps its own for two minutes, and answers 502 if
# it posts to one that is just being closed.
IDLE_SECONDS, PROXY_IDLE_SECONDS = 5, 130


class ConnectionGuard(asyncio.Protocol):
    """Wraps aiohttp's protocol, and aborts the connection when a deadline passes."""

    def __init__(self, inner: asyncio.Protocol, limiter: Limiter, addresses: Addresses) -> None:
        self._inner, self._limiter, self._addresses = inner, limiter, addresses
        self._loop = asyncio.get_running_loop()
        self._counted: str | None = None  # the address against which an unfinished request counts
        self._idle = False
        self._deadline: asyncio.TimerHandle | None = None
        self._stall: asyncio.TimerHandle | None = None

    def expect_request(self, address: str) -> None:
        if self._counted != address:
            self.request_arrived()
            self._counted = address
            self._deadline = self._loop.call_later(self._limiter.begin_request(address), self._transport.abort)

    def request_arrived(self) -> None:
        if self._counted is not None:
            self._limiter.end_request(self._counted)
        if self._deadline:
            self._deadline.cancel()
        self._counted, self._deadline, self._idle = None, None, False

    def answered(self) -> None:
        """Start the keep-alive timeout. A body that was refused stays under its own deadline."""
        if self._deadline is None and not self._transport.is_closing():
            seconds = PROXY_IDLE_SECONDS if self._addresses.trusts(self._peer) else IDLE_SECONDS
            self._deadline, self._idle = self._loop.call_later(seconds, self._transport.close), True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer = (transport.get_extra_info("peername") or [""])[0]
        self._inner.connection_made(transport)
        self.expect_request(address_of(self._peer))

    def data_received(self, data: bytes) -> None:
        if self._idle:
            self.expect_request(address_of(self._peer))
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._stall = self._loop.call_later(self._limiter.limits.stalled_seconds, self._transport.abort)
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        if self._stall:
            self._stall.cancel()
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.request_arrived()
        if self._stall:
            self._stall.cancel()
        self._inner.connection_lost(exc)
