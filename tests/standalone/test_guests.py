"""What other phones can and cannot do with the phone that hosts their table."""

import asyncio
import json
from typing import get_args

import pytest

from harness.local import run_instantly
from harness.tabs import SECRET, Disk, Tab
from thirtyone.standalone.program import COOKIE, Request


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
