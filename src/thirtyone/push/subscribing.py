"""Answers a browser's requests about its notifications."""

import re
from sqlite3 import Connection

from thirtyone.language import Language, tr
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.push import Notifications, PushRequest, Subscribe, Unsubscribe
from thirtyone.protocol.wire import Refused
from thirtyone.push.sender import Sender, is_known_service
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.storage import subscriptions
from thirtyone.storage.subscriptions import Subscription, Target

# Subscribing opens this many of the player's tables. Any others are followed from their next change.
MOST_OPENED = 40

_NO_COOKIE = tr("This browser blocks the site's cookie, so it cannot be told apart: allow it")
_NO_ADDRESS = tr("Notifications need an https address that stays the same. Ask whoever runs this server for one.")
_UNKNOWN_SERVICE = tr("This server does not know this browser's push service. Try Chrome, Edge, Firefox or Safari.")


def subject_of(site: str | None) -> str | None:
    """Return the address by which the server names itself, if it has one that lasts and that Apple accepts."""
    found = re.fullmatch(r"(https://[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?::\d+)?", (site or "").lower())
    return found[1] if found and not found[1].endswith((".trycloudflare.com", ".localhost")) else None


async def answer(
    rooms: RoomRegistry, sender: Sender, request: PushRequest, cookie: str | None, language: Language, site: str | None
) -> Notifications:
    storage, subject = rooms.storage, subject_of(site)
    if cookie and isinstance(request, Unsubscribe):
        await storage.write(subscriptions.unsubscribe, hashed(cookie))
    if subject is None or cookie is None:
        obstacle = _NO_COOKIE if subject else _NO_ADDRESS
        if isinstance(request, Subscribe):
            raise Refused("no_push", obstacle)
        return Notifications(None, obstacle)
    device, key = hashed(cookie), await storage.read(subscriptions.read_key)
    key = key or await storage.write(subscriptions.keep_key, await sender.new_key())
    if isinstance(request, Subscribe):
        target = Target(request.endpoint, request.p256dh, request.auth)
        await _subscribe(
            rooms, sender, device, Subscription(target, subject, language.code, request.zone, request.utc_offset)
        )
    return Notifications(await sender.public_key(key), None, *await storage.read(_status, device))


async def _subscribe(rooms: RoomRegistry, sender: Sender, device: str, subscription: Subscription) -> None:
    if not is_known_service(subscription.target.endpoint):
        raise Refused("no_push", _UNKNOWN_SERVICE)
    known = await rooms.storage.read(subscriptions.find, device)
    if known and known.subscription == subscription:
        return
    if not await sender.can_encrypt_for(subscription.target):
        raise Refused("bad_message", "p256dh is not a public key on the curve P-256")
    await rooms.storage.write(subscriptions.subscribe, device, subscription)
    # A turn that has already begun gets its warning, and one that was planned follows a new time zone.
    await rooms.wake(await rooms.storage.read(subscriptions.latest_tables, device, MOST_OPENED))


def _status(db: Connection, device: str) -> tuple[bool, int]:
    return subscriptions.find(db, device) is not None, subscriptions.count_waiting(db, device)
