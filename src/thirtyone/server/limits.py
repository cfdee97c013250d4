"""What one client may ask of the server."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from thirtyone.protocol.wire import Refused


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4096
    messages_a_second: float = 20
    message_burst: int = 60
    hello_seconds: float = 10
    stalled_seconds: float = 30  # for which a client may leave its socket full
    connections_per_table: int = 60
    connections_per_address: int = 100
    connections: int = 10_000
    open_tables: int = 5_000
    new_tables_an_hour: int = 120  # for each address
    requests_a_minute: int = 600  # for each address; static files are not counted


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._at = per_second, burst, burst, time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each of the addresses seen most recently."""

    def __init__(self, count: int, seconds: float, refusal: str, remembered: int = 20_000) -> None:
        self._count, self._seconds, self._refusal, self._remembered = count, seconds, refusal, remembered
        self._each: dict[str, Allowance] = {}

    def spend(self, address: str) -> None:
        allowance = self._each.pop(address, None) or Allowance(self._count / self._seconds, self._count)
        self._each[address] = allowance
        if len(self._each) > self._remembered:
            del self._each[next(iter(self._each))]
        if not allowance.spend():
            raise Refused("limit", self._refusal.format(self._count))


class Gate:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.new_tables = Allowances(
            limits.new_tables_an_hour, 3600, "Your address has made {} tables in an hour, which is the limit"
        )
        self.requests = Allowances(
            limits.requests_a_minute, 60, "Your address has made {} requests in a minute, which is the limit"
        )
        self._open: Counter[str] = Counter()
        self._total = 0

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        self.requests.spend(address)
        if self._total >= self.limits.connections:
            raise Refused("limit", f"This server has {self._total} connections, which is its limit")
        if self._open[address] >= self.limits.connections_per_address:
            raise Refused("limit", f"Your address has {self._open[address]} connections, which is the limit")
        self._open[address] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]


def address_of(connection: HTTPConnection) -> str:
    """With IPv6 a household has a whole /64, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
