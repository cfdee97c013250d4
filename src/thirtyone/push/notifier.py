"""Follows the tables that change, stores what is to be sent later, and sends what is due. No room waits for it."""

import asyncio
import logging
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from thirtyone.language import Language, language_for
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.push import Notifications, PushRequest
from thirtyone.protocol.wire import encode
from thirtyone.push import subscribing, wording
from thirtyone.push.night import next_night, zone_of
from thirtyone.push.planning import News, Told, after_sending, plan
from thirtyone.push.sender import Delivery, Push, Sender
from thirtyone.rooms.notifier import Snapshot
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.tasks import Tasks
from thirtyone.storage import subscriptions
from thirtyone.storage.errors import StorageError
from thirtyone.storage.subscriptions import Record, Subscriber

# Changes are gathered for this many seconds. A page that connects while it is hidden has said so by then.
GATHER = 1.0
MOST_IN_FLIGHT = 100
# The seconds until a message that found no room among those, or a full disk, is looked at again.
CROWDED = 10
# The seconds before each further try at a service that is failing.
RETRIES = (60, 300, 1800, 7200)

log = logging.getLogger("thirtyone")


class _Due(NamedTuple):
    """A message that is to be sent now."""

    snapshot: Snapshot
    member: int
    subscriber: Subscriber
    news: News
    before: Told
    after: Told


class PushNotifier:
    """A message is stored as told before it is sent, so that a crash can lose it but never repeat it."""

    def __init__(self, rooms: RoomRegistry, sender: Sender) -> None:
        self._rooms, self._storage, self._scheduler, self._sender = rooms, rooms.storage, rooms.scheduler, sender
        self._changed: dict[str, Snapshot] = {}
        self._wakeup = asyncio.Event()
        self._timers: dict[str, asyncio.TimerHandle] = {}  # for what is due before the scheduler would wake its table
        self._sending = Tasks()
        self._lock = asyncio.Lock()  # held from reading records to writing them

    async def answer(
        self, request: PushRequest, cookie: str | None, language: Language, site: str | None
    ) -> Notifications:
        return await subscribing.answer(self._rooms, self._sender, request, cookie, language, site)

    def follow(self, snapshot: Snapshot) -> None:
        if timer := self._timers.pop(snapshot.table.id, None):
            timer.cancel()
        self._changed[snapshot.table.id] = snapshot
        self._wakeup.set()

    async def run(self) -> None:
        try:
            while True:
                await self._wakeup.wait()
                await self._scheduler.sleep(GATHER)
                self._wakeup.clear()
                async with self._lock:
                    await self._review_changed()
        finally:
            for timer in self._timers.values():
                timer.cancel()
            self._sending.cancel()

    async def _review_changed(self) -> None:
        snapshots, self._changed = self._changed, {}
        try:
            times = await self._review(snapshots)
        except StorageError as error:
            log.error("%s", error)
            times = dict.fromkeys(snapshots, self._scheduler.now() + CROWDED)
        for table_id, due in times.items():
            again = partial(self.follow, snapshots[table_id])
            if table_id not in self._changed and (timer := self._scheduler.call_at(due, again)):
                self._timers[table_id] = timer

    async def _review(self, snapshots: dict[str, Snapshot]) -> dict[str, float]:
        """Send what is due at these tables, and return when each has more."""
        subscribers, stored = await self._storage.read(_read, list(snapshots))
        records: dict[tuple[str, int], Record | None] = dict.fromkeys(stored)
        now, times, sending = self._scheduler.now(), dict[str, float](), list[_Due]()
        for table_id, player, subscriber in subscribers:
            snapshot, key = snapshots[table_id], (table_id, subscriber.id)
            member, zone = snapshot.table.member_of(player), _zone(subscriber)
            planned = member and plan(snapshot, member.id, _decoded(stored.get(key)), zone, now)
            # A device can have two seats, through its cookie and through a secret. It is told of one.
            if not member or not planned or records.get(key):
                continue
            if planned.due <= now and len(sending) + len(self._sending) < MOST_IN_FLIGHT:
                told = after_sending(snapshot, member.id, planned, zone, now)
                sending.append(_Due(snapshot, member.id, subscriber, planned.news, planned.told, told))
                planned = plan(snapshot, member.id, told, zone, now) or planned
            due = planned.due if planned.due > now else now + CROWDED
            records[key], times[table_id] = _record(planned.told, due), min(due, times.get(table_id, inf))
        if changes := [(key, record) for key, record in records.items() if record != stored.get(key)]:
            await self._storage.write(subscriptions.write_records, changes)
        for each in sending:
            self._sending.start(self._send(each))
        return times

    async def _send(self, due: _Due) -> None:
        try:
            key, current, waiting = await self._storage.read(_read_for_sending, due.subscriber.cookie)
            # The device may have been signed out meanwhile.
            if key is None or current is None or current.id != due.subscriber.id:
                return
            outcome = await self._sender.send(key, _push(due, waiting, self._scheduler.now()))
            if outcome is Delivery.GONE:
                await self._storage.write(subscriptions.end, current.id)
            elif outcome is Delivery.TRY_AGAIN and due.before.failures < len(RETRIES):
                await self._plan_retry(due)
        except StorageError as error:
            log.error("%s", error)

    async def _plan_retry(self, due: _Due) -> None:
        """Mark a message as untold, unless something else has been told or seen since."""
        key, failures = (due.snapshot.table.id, due.subscriber.id), due.before.failures
        told = replace(due.before, failures=failures + 1, retry_at=self._scheduler.now() + RETRIES[failures])
        async with self._lock:
            stored = await self._storage.read(subscriptions.read_records, [key[0]])
            if _decoded(stored.get(key)) == due.after:
                await self._storage.write(subscriptions.write_records, [(key, _record(told, told.retry_at))])


def _zone(subscriber: Subscriber) -> tzinfo:
    return zone_of(subscriber.subscription.zone, subscriber.subscription.utc_offset)


def _push(due: _Due, waiting: int, now: float) -> Push:
    target, subject, language, *_ = due.subscriber.subscription
    zone, table, deadline = _zone(due.subscriber), due.snapshot.table, due.snapshot.deadline
    message = {
        "title": wording.title(table, due.member),
        "body": wording.body(due.snapshot, due.member, due.news, zone, now),
        "table": table.id,
        "lang": language,
        "waiting": waiting,
    }
    # A phone that comes online later must not ring in the night, or for a turn that is over.
    expires = min(next_night(now, zone)[0], deadline if due.news.turn or due.news.warning else inf)
    # The service can read the topic, and a table's id is its invitation.
    topic = hashed(table.id + target.auth)[:32]
    return Push(target, subject, encode(message, language_for(language)), topic, max(0, int(expires - now)))


def _read(db: Connection, tables: list[str]) -> tuple[list[tuple[str, int, Subscriber]], dict[tuple[str, int], Record]]:
    return subscriptions.at_tables(db, tables), subscriptions.read_records(db, tables)


def _read_for_sending(db: Connection, cookie: str) -> tuple[str | None, Subscriber | None, int]:
    return subscriptions.read_key(db), subscriptions.find(db, cookie), subscriptions.count_waiting(db, cookie)


def _record(told: Told, due: float) -> Record:
    return Record(msgspec.json.encode(told).decode(), due)


def _decoded(record: Record | None) -> Told | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(record.told, type=Told) if record else None
    return None
