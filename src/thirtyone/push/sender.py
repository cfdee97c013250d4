"""Sends one message to a browser's push service.

pywebpush encrypts and py_vapid signs. The request is made here, because pywebpush's own follows redirects, reads
an answer of any size and, through `requests`, takes a proxy from the environment.
"""

import asyncio
import logging
import re
import time
from base64 import urlsafe_b64encode
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import aiohttp
from yarl import URL

from thirtyone.storage.subscriptions import Target

# The services of Chrome and its relatives, Firefox, Safari and Edge.
SERVICES = (
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)
TIMEOUT = 20.0
HOUR = 3600

log = logging.getLogger("thirtyone")


class Push(NamedTuple):
    target: Target
    subject: str
    data: bytes
    topic: str  # a message replaces any of the same topic that the service still holds
    seconds: int  # for which the service may hold it


class Delivery(Enum):
    DONE = auto()  # it has arrived, may have arrived, or never will
    TRY_AGAIN = auto()
    GONE = auto()


def is_known_service(endpoint: str) -> bool:
    """Match the whole text, so that no parser can read another host into it."""
    return re.fullmatch(rf"(?:{SERVICES})/[\w.~:/?=&%+-]*", endpoint, re.ASCII) is not None


class Sender:
    """The libraries are imported on a thread when they are first used, as that takes long enough to delay a move."""

    async def new_key(self) -> str:
        return await asyncio.to_thread(_new_key)

    async def public_key(self, key: str) -> str:
        return await asyncio.to_thread(_public_key, key)

    async def can_encrypt_for(self, target: Target) -> bool:
        return await asyncio.to_thread(_encrypt, target, b"test") is not None

    async def send(self, key: str, push: Push) -> Delivery:
        endpoint = push.target.endpoint
        body = await asyncio.to_thread(_encrypt, push.target, push.data)
        if body is None or not is_known_service(endpoint):
            return Delivery.GONE
        url, hour = URL(endpoint, encoded=True), int(time.time() // HOUR)
        signature = await asyncio.to_thread(_sign, key, str(url.origin()), push.subject, hour)
        headers = {"content-encoding": "aes128gcm", "ttl": str(push.seconds), "topic": push.topic, "urgency": "high"}
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT, connect=TIMEOUT / 2)) as session,
                session.post(url, data=body, headers=headers | signature, allow_redirects=False) as response,
            ):
                status = response.status
        except (aiohttp.ClientError, TimeoutError) as error:
            _report(url.host, type(error).__name__, hour)
            # Once the request has left, a second try could show the message twice.
            unsent = isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError)
            return Delivery.TRY_AGAIN if unsent else Delivery.DONE
        if status in (404, 410):
            return Delivery.GONE
        if status >= 300:
            _report(url.host, f"status {status}", hour)
        return Delivery.TRY_AGAIN if status == 429 or status >= 500 else Delivery.DONE


@lru_cache(maxsize=64)
def _report(host: str | None, cause: str, _hour: int) -> None:
    """Log each fault once an hour, and without the endpoint, which identifies a browser."""
    log.warning("A notification through %s failed: %s", host, cause)


def _new_key() -> str:
    from py_vapid import Vapid

    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


@lru_cache(maxsize=1)
def _public_key(key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    point = Vapid.from_pem(key.encode()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


@lru_cache(maxsize=64)
def _sign(key: str, service: str, subject: str, hour: int) -> dict[str, str]:
    """Return the header that identifies this server. Apple asks that it be made no more than once an hour."""
    from py_vapid import Vapid

    return dict(Vapid.from_pem(key.encode()).sign({"aud": service, "sub": subject, "exp": (hour + 12) * HOUR}))


def _encrypt(target: Target, data: bytes) -> bytes | None:
    """Return None if the target's keys are not valid."""
    from pywebpush import WebPusher, WebPushException

    try:
        pusher = WebPusher({"endpoint": target.endpoint, "keys": {"p256dh": target.p256dh, "auth": target.auth}})
        return bytes(pusher.encode(data, "aes128gcm")["body"])
    except (ValueError, IndexError, WebPushException):
        return None
