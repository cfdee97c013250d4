"""The Python that a browser runs, with a stand-in for its page and a disk that can fail."""

import asyncio
import json
from copy import copy
from itertools import count
from types import SimpleNamespace

from harness.games import SEED
from thirtyone.standalone.program import start
from thirtyone.standalone.storage import BLOCK

SECRET = "the secret of this browser"


def array(data=b""):
    return SimpleNamespace(to_bytes=lambda: data)


class Disk:
    def __init__(self, image=b""):
        self.blocks, self.failure, self.written = {0: image}, "", []

    @property
    def image(self):
        return b"".join(block for _, block in sorted(self.blocks.items()))

    async def write(self, changed, total):
        await asyncio.sleep(0.5)
        if not self.failure:
            image = self.image
            self.blocks = {at: image[at * BLOCK : (at + 1) * BLOCK] for at in range(total)} | dict(changed)
            self.written.append(len(changed))
        return self.failure


class Tab:
    """A page with its program. `stored_when_told` is what the disk held when the latest frame was sent."""

    numbers, link = count(), None
    # The event loop holds tasks only weakly, so those of a tab that a test has dropped could be destroyed.
    programs = []  # noqa: RUF012

    async def open(self, folder, disk, speed=1):
        self.disk, self.parts = disk, {}
        self.program = await start(
            str(folder / str(next(self.numbers))), array(disk.image), disk.write, self._post, speed, SEED
        )
        self.programs.append(self.program)
        return self

    def _post(self, number, kind, data):
        self.parts[number].put_nowait((kind, data, self.disk.image))

    def _begin(self, call, file=b""):
        self.parts[number := next(self.numbers)] = asyncio.Queue()
        envelope = {"request": call, "lang": "en", "suits": "french", "guest": self.link}
        self.program.ask(number, json.dumps(envelope), array(file))
        return number

    def guest(self, kind, link):
        """Return another phone, which has the key to one link."""
        guest = copy(self)
        guest.link = {"kind": kind, "link": link}
        return guest

    async def enter(self, secret, kind="table", link="whatever"):
        self.channel = self._begin({"type": "channel", "kind": kind, "link": link})
        self.send("hello", protocol=1, secret=secret)
        return await self.until(bool)

    async def ask(self, type, file=b"", **fields):
        parts, kind = self.parts[self._begin({"type": type, **fields}, file)], "name"
        while kind == "name":
            kind, data, _ = await parts.get()
        return data if type == "save_data" else json.loads(data)

    async def sit(self, table=None, secret=SECRET):
        wish = {"name": "Zebedee", "secret": secret, "bots": ["steady"], "start": True}
        self.table = table or (await self.ask("new_table", **wish))["id"]
        self.channel = self._begin({"type": "channel", "kind": "table", "link": self.table})
        self.send("hello", protocol=1, secret=secret)
        return await self.until(lambda frame: frame["type"] == "view" and frame["legal_moves"])

    def send(self, type, **fields):
        self.program.send(self.channel, json.dumps({"type": type, **fields}))

    async def until(self, wanted):
        while True:
            _, data, self.stored_when_told = await self.parts[self.channel].get()
            if wanted(frame := json.loads(data)):
                return frame

    async def move(self, view, move):
        self.send("move", id=(move_id := f"m{next(self.numbers)}"), game=1, position=view["position"], move=move)
        return await self.until(lambda frame: move_id in (frame.get("played"), frame.get("id")))
