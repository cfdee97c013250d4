"""Dropping a connection whose client has stopped reading."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from thirtyone.server.limits import Limits


def impatient_protocol(limits: Limits) -> type[asyncio.Protocol]:
    """Uvicorn's own waits for ever to close a full socket, and answers pings into it without limit."""

    class Impatient(WebSocketsSansIOProtocol):
        _stalled: asyncio.TimerHandle | None = None
        _heard = 0  # bytes, since it stalled

        def pause_writing(self) -> None:
            super().pause_writing()
            self._stalled = asyncio.get_running_loop().call_later(limits.stalled_seconds, self.transport.abort)

        def resume_writing(self) -> None:
            super().resume_writing()
            self._forgive()

        def connection_lost(self, exc: Exception | None) -> None:
            self._forgive()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            self._heard += len(data) if self._stalled else 0
            if self._heard > limits.message_burst * limits.message_bytes:
                self.transport.abort()
            else:
                super().data_received(data)

        def _forgive(self) -> None:
            if self._stalled:
                self._stalled.cancel()
            self._stalled, self._heard = None, 0

    return Impatient
