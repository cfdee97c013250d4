"""Holds each address to the limits on connections and requests."""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.limits import Limits, RateLimit

# A connection past the limit has this many seconds to send its request, so that it can be told of the limit.
OVER_LIMIT_SECONDS = 0.5


class Limiter:
    """Counts what each address has open and has asked for."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.new_tables = RateLimit(
            limits.new_tables_an_hour, 3600, tr("Your address has made {number} tables in an hour, which is the limit")
        )
        self.erasures = RateLimit(
            limits.erasures_an_hour, 3600, tr("Your address has erased {number} players in an hour, which is the limit")
        )
        self.requests = RateLimit(
            limits.requests_a_minute, 60, tr("Your address has made {number} requests in a minute, which is the limit")
        )
        self._sockets, self._unfinished = _Tally(), _Tally()

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        self.requests.spend(address)
        if self._sockets.total >= self.limits.connections:
            raise Refused(
                "limit", tr("This server has {number} connections, which is its limit", number=self._sockets.total)
            )
        if self._sockets[address] >= self.limits.connections_per_address:
            raise Refused(
                "limit", tr("Your address has {number} connections, which is the limit", number=self._sockets[address])
            )
        self._sockets.add(address, 1)
        try:
            yield
        finally:
            self._sockets.add(address, -1)

    def begin_request(self, address: str) -> float:
        """Count a connection whose request is still arriving, and return the seconds that it may take."""
        self._unfinished.add(address, 1)
        own = (self._sockets[address] + self._unfinished[address]) / self.limits.connections_per_address
        overall = (self._sockets.total + self._unfinished.total) / self.limits.connections
        if max(own, overall) <= 1:
            return self.limits.request_seconds
        # The margin is for a proxy, all of whose connections have its own address until their requests are read.
        return min(OVER_LIMIT_SECONDS, self.limits.request_seconds) if own <= 3 else 0

    def end_request(self, address: str) -> None:
        self._unfinished.add(address, -1)


class _Tally:
    def __init__(self) -> None:
        self.total = 0
        self._each: Counter[str] = Counter()

    def __getitem__(self, address: str) -> int:
        return self._each[address]

    def add(self, address: str, change: int) -> None:
        self.total += change
        self._each[address] += change
        if not self._each[address]:
            del self._each[address]


def address_of(host: str | None) -> str:
    """Return the key by which a client is counted. With IPv6 that is the /64, since a household has all of it."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host or ""
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
