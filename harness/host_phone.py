"""The program of a phone that hosts, over rooms from `harness.local`, and its guests."""

import asyncio
import json
from itertools import count
from types import SimpleNamespace

from harness.local import LocalClient, deliver
from thirtyone.protocol.common import PROTOCOL
from thirtyone.standalone.program import Program


class HostPhone:
    """A link is a kind and an id. `shared` is the one whose key the guest has."""

    def __init__(self, service, local, folder):
        self._local, self._listeners, self._numbers = local, {}, count()
        self.program = Program(service, service.rooms.storage, folder / "scratch", self._post)

    def _post(self, number, kind, data):
        self._listeners[number](kind, data)

    def _begin(self, shared, request, listener):
        self._listeners[number := next(self._numbers)] = listener
        guest = {"kind": shared[0], "link": shared[1]}
        envelope = {"request": request, "lang": "en", "suits": "french", "guest": guest}
        self.program.ask(number, json.dumps(envelope), SimpleNamespace(to_bytes=bytes))
        return number

    async def ask(self, shared, request):
        """Return the parts of the answer, each with its kind."""
        queue, parts = asyncio.Queue(), []
        self._begin(shared, request, lambda *part: queue.put_nowait(part))
        while not parts or parts[-1][0] not in ("end", "refused"):
            parts.append(await queue.get())
        return parts

    async def visit(self, shared, named, secret):
        client = await self._local.enter_async_context(_PhoneClient(shared[1], secret))
        client.program = self.program
        client.number = self._begin(shared, {"type": "channel", "kind": named[0], "link": named[1]}, client.take)
        client.push_async_callback(client.hang_up)
        await client.send("hello", protocol=PROTOCOL, secret=secret)
        return client


class _PhoneClient(LocalClient):
    """Its `guest` is not the room's own, and holds only the dismissal."""

    def take(self, kind, data):
        if kind != "end":
            self.frames.append(frame := json.loads(data))
            self.latest[frame["type"]] = frame
            self.guest.dismissal = frame if frame.get("final") else self.guest.dismissal

    async def send(self, type, **fields):
        self.program.send(self.number, json.dumps({"type": type, **fields}))
        await _settle()

    async def hang_up(self):
        self.program.cancel(self.number)
        await _settle()


async def _settle():
    """Let a message pass through the channel's tasks."""
    for _ in range(8):
        await deliver()
