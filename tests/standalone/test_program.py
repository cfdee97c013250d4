"""The Python that a browser runs, on a disk that can fail. The site's own tests run it in real browsers."""

import io
import json
import random
import zipfile
from itertools import count
from pathlib import Path

import pytest

from harness.local import InstantLoop, run_instantly
from harness.tabs import SECRET, Disk, Tab
from thirtyone.standalone import saved_data
from thirtyone.storage.database import VERSION

SAMPLES = Path(__file__).parents[1] / "formats"


def with_version(image, version):
    return image[:60] + version.to_bytes(4, "big") + image[64:]


def zipped(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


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
