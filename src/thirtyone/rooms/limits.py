"""What a client may send and ask for, whichever transport carries it."""

import asyncio
from dataclasses import dataclass

from thirtyone.language import Entry, tr
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.service import Channel
from thirtyone.rooms.token_bucket import TokenBucket


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4096
    messages_a_second: float = 20
    message_burst: int = 60
    hello_seconds: float = 10
    stalled_seconds: float = 30  # how long a client may leave its socket's buffer full
    connections_per_table: int = 60
    connections_per_address: int = 100
    connections: int = 10_000
    open_tables: int = 5_000
    new_tables_an_hour: int = 120  # per address
    erasures_an_hour: int = 10  # per address
    requests_a_minute: int = 600  # per address, not counting static files
    request_seconds: float = 10  # for an HTTP request to arrive whole


class RateLimit:
    """A token bucket for each of the addresses seen most recently."""

    def __init__(self, count: int, seconds: float, refusal: Entry, remembered: int = 20_000) -> None:
        self._count, self._seconds, self._refusal, self._remembered = count, seconds, refusal, remembered
        self._each: dict[str, TokenBucket] = {}

    def spend(self, address: str) -> None:
        bucket = self._each.pop(address, None) or TokenBucket(self._count / self._seconds, self._count)
        self._each[address] = bucket
        if len(self._each) > self._remembered:
            del self._each[next(iter(self._each))]
        if not bucket.take():
            raise Refused("limit", self._refusal.given(number=self._count))


class LimitedChannel:
    """A channel whose `receive` raises `Refused` for a message that is past a limit."""

    def __init__(self, channel: Channel, limits: Limits) -> None:
        self._channel, self._limits = channel, limits
        self._rate = TokenBucket(limits.messages_a_second, limits.message_burst)
        self._greeted = False

    async def send(self, frame: bytes) -> None:
        await self._channel.send(frame)

    async def receive(self) -> bytes:
        limits, coming = self._limits, self._channel.receive()
        try:
            message = await (coming if self._greeted else asyncio.wait_for(coming, limits.hello_seconds))
        except TimeoutError:
            late = tr("A connection must say hello within {number} seconds", number=limits.hello_seconds)
            raise Refused("limit", late) from None
        if self._greeted and not self._rate.take():
            raise Refused(
                "limit", tr("Too many messages: the limit is {number} a second", number=limits.messages_a_second)
            )
        self._greeted = True
        return within_size(message, limits)


def within_size(message: str | bytes, limits: Limits) -> bytes:
    data = message.encode(errors="replace") if isinstance(message, str) else message
    if len(data) > limits.message_bytes:
        raise Refused("too_large", tr("A message can have at most {number} bytes", number=limits.message_bytes))
    return data
