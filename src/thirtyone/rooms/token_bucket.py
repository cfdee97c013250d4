"""A rate limit that allows bursts."""

import time


class TokenBucket:
    __slots__ = ("_capacity", "_rate", "_tokens", "_updated")

    def __init__(self, per_second: float, capacity: float) -> None:
        self._rate, self._capacity, self._tokens, self._updated = per_second, capacity, capacity, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._tokens, self._updated = min(self._capacity, self._tokens + (now - self._updated) * self._rate), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
