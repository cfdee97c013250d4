"""The Python that a browser runs, on a disk that can fail. The site's own tests run it in real browsers."""

import asyncio
import io
import json
import random
import zipfile
from copy import copy
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest

from harness.games import SEED
from harness.local import InstantLoop, run_instantly
from thirtyone.standalone import saved_data
from thirtyone.standalone.program import COOKIE, Request, start
from thirtyone.standalone.storage import BLOCK
from thirtyone.storage.database import VERSION

SAMPLES = Path(__file__).parents[1] / "formats"
SECRET = "the secret of this browser"


def array(data=b""):
    return SimpleNamespace(to_bytes=lambda: data)


def with_version(image, version):
    return image[:60] + version.to_bytes(4, "big") + image[64:]


def zipped(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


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


def test_a_move_is_on_the_disk_before_it_is_told(tmp_path):
    async def scenario():
        tab = await Tab().open(tmp_path, Disk())
        told = await tab.move(await tab.sit(), "draw")
        assert tab.disk.written[-1] < len(tab.disk.blocks)
        again = await (await Tab().open(tmp_path, Disk(tab.stored_when_told))).sit(tab.table)
        assert (again["position"], again["hand"]) == (told["position"], told["hand"])

    run_instantly(scenario())


def test_a_bot_whose_move_is_overdue_still_moves(tmp_path, monkeypatch):
    """Pyodide's loop refuses a time in the past, where CPython's runs the callback at once."""
    schedule, now, ticks = InstantLoop.call_at, InstantLoop.time, count()

    def call_later(loop, delay, *given, **options):
        if delay < 0:
            raise ValueError("Can't schedule in the past")
        return schedule(loop, loop.time() + delay, *given, **options)

    monkeypatch.setattr(InstantLoop, "time", lambda loop: now(loop) + next(ticks) / 1000)
    monkeypatch.setattr(InstantLoop, "call_later", call_later)
    monkeypatch.setattr(InstantLoop, "call_at", lambda loop, at, *given: call_later(loop, at - loop.time(), *given))

    async def scenario():
        tab = await Tab().open(tmp_path, Disk(), speed=10_000)
        await tab.move(await tab.sit(), "knock")
        assert await tab.until(lambda frame: frame.get("results"))

    run_instantly(scenario())


@pytest.mark.parametrize(("failure", "cause"), [("full", "is full"), ("elsewhere", "another tab"), ("odd", "refused")])
def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_later(tmp_path, failure, cause):
    async def scenario():
        tab = await Tab().open(tmp_path, Disk())
        view = await tab.sit()
        tab.disk.failure = failure
        assert cause in (await tab.move(view, "draw"))["message"]
        assert cause in (await tab.ask("new_table", name="Ann", secret=SECRET))["message"]
        tab.disk.failure = ""
        assert (await tab.move(view, "draw"))["position"] == view["position"] + 1
        later = await Tab().open(tmp_path, Disk(tab.disk.image))
        assert len((await later.ask("rooms"))["rooms"]) == 1

    run_instantly(scenario())


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_format_opens_and_is_stored_upgraded(tmp_path, version):
    async def scenario():
        disk = Disk((SAMPLES / f"database-{version}.db").read_bytes())
        known = json.loads((SAMPLES / f"database-{version}.json").read_bytes())["finished"]
        assert (await (await Tab().open(tmp_path, disk)).ask("record", table=known["id"], game=1))["log"] == known[
            "log"
        ]
        assert disk.image == with_version(disk.image, VERSION)

    run_instantly(scenario())


def test_a_newer_or_damaged_database_is_left_alone(tmp_path):
    async def scenario():
        newer = with_version((SAMPLES / "database-2.db").read_bytes(), VERSION + 1)
        for image, cause in (newer, "newer"), (b"nonsense" * 1000, "damaged"):
            assert (await Tab().open(tmp_path, disk := Disk(image))).program == cause
            assert disk.image == image

    run_instantly(scenario())


def test_saved_data_goes_on_in_another_browser_and_an_erasure_leaves_no_name(tmp_path):
    async def scenario():
        old, new = [await Tab().open(tmp_path, Disk()) for _ in range(2)]
        told = await old.move(await old.sit(), "draw")
        await new.sit()
        assert await new.ask("load_data", file=await old.ask("save_data", preferences={"name": "Zebedee"})) == {
            "name": "Zebedee"
        }
        new = await Tab().open(tmp_path, Disk(new.disk.image))
        assert [room["id"] for room in (await new.ask("rooms"))["rooms"]] == [old.table]
        assert (await new.sit(old.table, "a secret that this browser made up"))["hand"] == told["hand"]
        assert b"Zebedee" in new.disk.image
        await new.ask("erase")
        assert b"Zebedee" not in new.disk.image

    run_instantly(scenario())


def test_a_file_that_cannot_be_loaded_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_data, "FLOOR_BYTES", 10**6)
    image, rng = (SAMPLES / "database-2.db").read_bytes(), random.Random(31)

    def holding(database, preferences="{}"):
        return zipped(**{"thirtyone.db": database, "preferences.json": preferences})

    good = holding(image)
    damaged = [b"", b"{}", good[:-30], zipped(other="x"), holding(b""), holding(b"x" * 5000), holding(image, "[]")]
    damaged += [holding(image[: len(image) // 2]), holding(image[:4096] + rng.randbytes(len(image) - 4096))]
    cases = [(file, "damaged") for file in damaged]
    cases += [
        (holding(with_version(image, VERSION + 1)), "newer version"),
        (holding(image + bytes(2_000_000)), "damaged"),
    ]

    async def scenario():
        tab = await Tab().open(tmp_path, Disk())
        await tab.sit()
        before = tab.disk.image
        for file, cause in cases:
            assert cause in (await tab.ask("load_data", file=file))["message"]
        for _ in range(200):
            at = rng.choice([rng.randrange(60), len(good) - 1 - rng.randrange(200)])
            tab.disk.failure = "full"
            answer = await tab.ask("load_data", file=good[:at] + rng.randbytes(1) + good[at + 1 :])
            assert answer["code"] != "worker", at
        assert tab.disk.image == before

    run_instantly(scenario())


def test_a_guest_reaches_only_the_room_of_their_link(tmp_path):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        private = (await host.ask("new_table", name="Private", secret=SECRET))["id"]
        sheet = await host.ask("new_sheet", secret=SECRET, setup={"players": ["Ann", "Ben"], "rules": {}})
        await host.sit()
        before, guest = host.disk.image, host.guest("table", host.table)
        table = await guest.enter("a secret of the guest's own", link=private)
        assert (table["you"], table["members"][0]["name"]) == (None, "Zebedee")
        assert (await guest.ask("league", kind="sheet", link="no such sheet"))["season"] == 1
        allowed = {"channel", "league", "evening_csv", "record", "replay", "review", "rulebook", "knock_value"}
        for request in get_args(Request):
            if (name := request.__struct_config__.tag) not in allowed:
                refusal = json.loads((await guest.parts[guest._begin({"type": name})].get())[1])
                assert f"Invalid value '{name}'" in refusal["message"].replace("\\", "")
        assert (await guest.enter(COOKIE))["final"]

        reader = host.guest("board", sheet["board"])
        assert not (await reader.enter(SECRET, "sheet", sheet["id"]))["keeper"]
        assert (await reader.ask("record", table=host.table, game=1))["message"] == "Only a table has records"
        assert host.disk.image == before

    run_instantly(scenario())


def test_a_guest_is_held_to_the_servers_limits(tmp_path):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        view = await host.sit()
        guest = host.guest("table", host.table)
        await guest.enter("a secret of the guest's own")
        guest.send("join", name="x" * 5000)
        assert (await guest.until(lambda frame: "code" in frame))["code"] == "too_large"
        for _ in range(200):
            guest.send("ping")
        assert (await guest.until(lambda frame: "code" in frame))["code"] == "limit"
        assert (await guest.ask("rulebook", rules={"x" * 5000: 1}, players=2))["code"] == "too_large"
        codes = [(await guest.ask("nonsense"))["code"] for _ in range(700)]
        assert (codes[0], codes[-1]) == ("bad_message", "limit")
        assert (await host.move(view, "draw"))["position"] == view["position"] + 1

    run_instantly(scenario())


def test_the_hosts_erasure_takes_what_guests_have_left(tmp_path):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        await host.sit()
        guest = host.guest("table", host.table)
        await guest.enter("a secret of the guest's own")
        guest.send("join", name="Quentin")
        await guest.until(lambda frame: frame.get("you"))
        assert b"Quentin" in host.disk.image
        assert await host.ask("erase") == {"complete": True, "found": True, "backup_days": 0}
        assert b"Quentin" not in host.disk.image and b"Zebedee" not in host.disk.image
        assert (await guest.until(lambda frame: "code" in frame))["code"] == "no_table"

    run_instantly(scenario())


@pytest.mark.parametrize("leaves", [False, True])
def test_a_guest_erases_their_own_name_and_no_other(tmp_path, leaves):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        here, there = [(await host.ask("new_table", name="Zebedee", secret=SECRET))["id"] for _ in range(2)]
        guest, other = host.guest("table", here), host.guest("table", there)
        for phone, name in (guest, "Quentin"), (other, "Ursula"):
            await phone.enter(f"the secret of the guest {name}")
            phone.send("join", name=name)
            await phone.until(lambda frame: frame.get("you"))
        await host.enter(SECRET, link=here)
        host.send("start", after=0)
        await guest.until(lambda frame: frame["type"] == "view")
        if leaves:
            guest.send("leave")
            await guest.until(lambda frame: frame["type"] == "table" and frame["you"] is None)
        for secret in SECRET, COOKIE, "the secret of the guest Ursula":
            assert not (await guest.ask("erase_guest", secret=secret, link=there))["found"]
        assert b"Quentin" in host.disk.image
        for found in True, False:
            answer = await guest.ask("erase_guest", secret="the secret of the guest Quentin")
            assert (answer["found"], answer["complete"]) == (found, True)
        assert [name in host.disk.image for name in (b"Quentin", b"Ursula", b"Zebedee")] == [False, True, True]
        table = await host.enter(SECRET, link=here)
        assert [each["name"] for each in table["members"]] == ["Zebedee", "Player 2"]

    run_instantly(scenario())


def test_loading_a_file_does_not_tell_guests_that_their_table_is_deleted(tmp_path):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        await host.sit()
        guest = host.guest("table", host.table)
        await guest.enter(secret := "a secret of the guest's own")
        guest.send("join", name="Ben")
        seat = (await guest.until(lambda frame: frame.get("you")))["you"]
        host.program.cancel(host.channel)
        await host.ask("load_data", file=await host.ask("save_data", preferences={}))
        told = guest.parts[guest.channel]
        *frames, last = [told.get_nowait()[:2] for _ in range(told.qsize())]
        assert last == ("refused", b"") and not any(b"no_table" in data for _, data in frames)
        assert (await guest.enter(secret))["you"] == seat

    run_instantly(scenario())


@pytest.mark.parametrize("timer", [43200, 86400, 259200])
def test_a_slow_tables_timer_is_refused(tmp_path, timer):
    async def scenario():
        tab = await Tab().open(tmp_path, Disk())
        refusal = await tab.ask("new_table", name="Ann", secret=SECRET, settings={"timer": timer})
        assert refusal["code"] == "bad_message" and str(timer) in refusal["message"]
        await tab.sit()
        tab.send("settings", settings={"timer": timer})
        assert await tab.until(lambda frame: frame["type"] != "view") == refusal
        assert (await tab.until(lambda frame: frame["type"] == "table"))["settings"]["timer"] == 0
        tab.send("settings", settings={"timer": 120})
        assert (await tab.until(lambda frame: frame["type"] == "table"))["settings"]["timer"] == 120

    run_instantly(scenario())


def test_a_host_that_is_cut_off_runs_no_guests_timer_and_has_no_deputy(tmp_path):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        table = (await host.ask("new_table", name="Ann", secret=SECRET, settings={"timer": 15}))["id"]
        guest = host.guest("table", table)
        await host.enter(SECRET, link=table)
        await guest.enter(secret := "a secret of the guest's own")
        guest.send("join", name="Ben")
        await guest.until(lambda frame: frame.get("you"))
        host.send("start", after=0)
        turn = await guest.until(lambda frame: frame.get("legal_moves"))
        host.program.cancel(guest.channel)
        await asyncio.sleep(20.5 * 15)
        await guest.enter(secret)
        view = await guest.until(lambda frame: frame["type"] == "view")
        assert view["position"] == turn["position"] and view["seconds_left"] > 14
        host.send("settings", settings={"timer": 0})
        await guest.until(lambda frame: frame["type"] == "table")
        host.program.cancel(host.channel)
        await asyncio.sleep(300)
        guest.send("hand_back", member=0)
        assert (await guest.until(lambda frame: frame["type"] in ("refused", "claim")))["code"] == "host_only"

    run_instantly(scenario())


def test_a_host_cannot_give_away_the_seat_on_the_phone_that_has_the_table(tmp_path):
    async def scenario():
        host = await Tab().open(tmp_path, Disk())
        table = (await host.ask("new_table", name="Ann", secret=SECRET))["id"]
        guest = host.guest("table", table)
        await host.enter(SECRET, link=table)
        await guest.enter("a secret of the guest's own")
        guest.send("ask_for_seat", member=0)
        [asked] = (await host.until(lambda frame: frame.get("asks")))["asks"]
        host.send("answer_ask", ask=asked["id"], yes=True)
        assert (await host.until(lambda frame: frame["type"] in ("refused", "table")))["code"] == "claim"

    run_instantly(scenario())
