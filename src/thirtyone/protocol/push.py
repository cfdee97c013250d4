"""The requests with which a browser asks for notifications."""

from typing import Annotated

from msgspec import Meta, Struct

from thirtyone.language import Phrase
from thirtyone.protocol.common import Message, Short

MAX_ENDPOINT = 1024


class AskNotifications(Message, tag="notifications"):
    pass


class Subscribe(Message, tag="subscribe"):
    """Gives this device's push subscription. `utc_offset` is in minutes, for a server that does not know `zone`."""

    endpoint: Annotated[str, Meta(max_length=MAX_ENDPOINT)]
    p256dh: Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{22}(==)?$")]
    zone: Short
    utc_offset: Annotated[int, Meta(ge=-900, le=900)]


class Unsubscribe(Message, tag="unsubscribe"):
    pass


class Notifications(Struct, frozen=True):
    """Has the server's `key` to subscribe with, or else the `obstacle`."""

    key: str | None
    obstacle: Phrase | None
    subscribed: bool = False
    waiting: int = 0  # how many tables wait for the player


PushRequest = AskNotifications | Subscribe | Unsubscribe
