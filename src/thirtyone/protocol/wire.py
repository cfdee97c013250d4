"""JSON encoding and decoding of messages."""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from thirtyone.language import ENGLISH, Language, Phrase, Problem, Verbatim, tr
from thirtyone.protocol.common import PROTOCOL, Hello
from thirtyone.protocol.table import Request


class Refused(Problem):
    """A request that is refused. A plain `str` is not translated, and is for mistakes that only a program makes."""

    def __init__(self, code: str, message: Phrase | str) -> None:
        super().__init__(message)
        self.code = code


def encode(message: object, language: Language = ENGLISH) -> bytes:
    """Encode a message, translating its phrases into the reader's language."""
    return _encoder(language).encode(message)


@cache
def _encoder(language: Language) -> msgspec.json.Encoder:
    def written(value: Phrase | str) -> str:
        # Cards and moves are subclasses of `str`, which msgspec does not encode by itself.
        return value.said_in(language) if isinstance(value, Phrase) else str.__str__(value)

    return msgspec.json.Encoder(enc_hook=written)


class _Version(msgspec.Struct):
    protocol: int


def _sentence(_: type, text: object) -> Phrase:
    if not isinstance(text, str):
        raise TypeError("a sentence is text")
    return Verbatim(text)


@cache
def decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, dec_hook=_sentence)


def read(data: str | bytes, shape: Any, what: str = "message") -> Any:
    """Decode a message. `shape` is a struct, or a union of messages."""
    try:
        return decoder(shape).decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        # The error quotes the client's text, which may have control characters.
        cause = repr(str(error)[:200])[1:-1]
        raise Refused("bad_message", f"That {what} could not be read: {cause}") from None


def read_hello(data: str | bytes) -> Hello:
    """Decode a hello, its version first, because another version's hello may have other fields."""
    version = PROTOCOL
    with suppress(Refused):
        version = read(data, _Version).protocol
    if version != PROTOCOL:
        raise Refused(
            "protocol",
            tr("This server speaks protocol {version}: reload the page, or upgrade the client", version=PROTOCOL),
        )
    hello = read(data, Request)
    if not isinstance(hello, Hello):
        raise Refused("bad_message", "The first message must be a hello")
    return hello
