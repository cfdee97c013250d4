"""Writes and reads messages as JSON, and refuses one that cannot be read."""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from thirtyone.protocol.common import PROTOCOL, Hello
from thirtyone.protocol.table import Request

# Cards and moves are subclasses of `str`, which msgspec does not encode by itself.
encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class Refused(ValueError):
    """A request that is turned down. The message is for the person who made it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class _Version(msgspec.Struct):
    protocol: int


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def read(data: str | bytes, shape: Any, what: str = "message") -> Any:
    """Decode what a client sent. `shape` is a struct, or a union of messages."""
    try:
        return _decoder(shape).decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refused("bad_message", f"That {what} could not be read: {str(error)[:200]}") from None


def read_hello(data: str | bytes) -> Hello:
    """Read a hello, its version first, because another version's hello may have other fields."""
    version = PROTOCOL
    with suppress(Refused):
        version = read(data, _Version).protocol
    if version != PROTOCOL:
        raise Refused("protocol", f"This server speaks protocol {PROTOCOL}: reload the page, or upgrade the client")
    hello = read(data, Request)
    if not isinstance(hello, Hello):
        raise Refused("bad_message", "The first message must be a hello")
    return hello
