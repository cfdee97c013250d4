"""An evening with its tables' sheets, in storage and among people."""

import asyncio
import json
import secrets
from math import inf

import pytest

from harness.local import LocalRooms, deliver, run_instantly
from thirtyone.language import ENGLISH
from thirtyone.protocol import calls, player
from thirtyone.rooms.own_data import drop_idle
from thirtyone.rooms.service import Caller, Service
from thirtyone.storage import deleting, listing
from thirtyone.storage.store import Store

NAMES = ["Zebedee", "Bo", "Cy", "Di", "Ed", "Flo"]
ORGANISER, KEEPER = Caller("1" * 32, ENGLISH), Caller("2" * 32, ENGLISH)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


async def change(client, type, **fields):
    """Make a change, and return the refusal if there is one."""
    frame = client.latest.get("evening") or client.latest["sheet"]
    client.latest.pop("refused", None)
    await client.send(type, **{"id": secrets.token_hex(8), "position": frame["position"]} | fields)
    await deliver()
    return client.latest.get("refused")


async def drawn(rooms):
    """Return the organiser of two tables of three, and the keeper of the first."""
    secret, rules = secrets.token_hex(16), {"lives": 1, "on_the_bus": False}
    made = await Service(rooms.registry).call(calls.NewEvening(secret, rules), ORGANISER)
    organiser = await rooms.visit("evening", made.id, secret, ORGANISER.cookie)
    assert [await change(organiser, "enter", names=NAMES), await change(organiser, "draw")] == [None, None]
    first, _ = (await organiser.ask("sheets", "sheets"))["keys"]
    return organiser, await rooms.visit("sheet", first["sheet"], cookie=KEEPER.cookie, claim=first["key"])


def table(organiser, number=0):
    return organiser.latest["evening"]["stages"][0]["tables"][number]


async def play_out(keeper):
    for loser in 0, 2:
        assert await change(keeper, "round", outcome={"losers": [loser]}) is None


def test_a_sheets_result_counts_at_once_after_an_undo_and_after_a_restart(store):
    async def scenario():
        async with LocalRooms(store) as rooms:
            organiser, keeper = await drawn(rooms)
            assert list(keeper.latest["sheet"]["players"]) == [NAMES[each] for each in table(organiser)["people"]]
            await play_out(keeper)
            assert (table(organiser)["places"], table(organiser)["played"]) == ([3, 1, 2], 2)
            await change(keeper, "undo", round=2)
            assert table(organiser)["places"] == []
            await organiser.aclose()
            await asyncio.sleep(100)
            await change(keeper, "round", outcome={"losers": [1]})
        async with LocalRooms(store) as rooms:
            organiser = await rooms.visit("evening", organiser.link, organiser.secret)
            assert table(organiser)["places"] == [3, 2, 1]
            await change(organiser, "result", stage=0, table=0, places=[1, 2, 2])
            assert table(organiser)["places"] == [1, 2, 2]

    run_instantly(scenario())


def test_a_tables_link_gives_that_table_until_the_next_draw_and_the_projector_only_reads(store):
    async def scenario():
        async with LocalRooms(store) as rooms:
            organiser, keeper = await drawn(rooms)
            projector = await rooms.visit("projector", organiser.latest["evening"]["board"], organiser.secret)
            for type, fields in [
                ("delete", {}),
                ("rename", {"seat": 0, "name": "Mine"}),
                ("game", {"setup": {"players": ["A", "B"]}}),
                ("depart", {"seat": 0}),
            ]:
                assert (await change(keeper, type, **fields))["code"] == "host_only"
            stranger = await rooms.visit("evening", organiser.link, keeper.secret, KEEPER.cookie)
            for client in projector, stranger:
                for type in "undo_draw", "sheets", "key", "delete":
                    assert (await change(client, type))["code"] == "host_only"
            told = json.dumps(projector.frames + keeper.frames)
            assert organiser.link not in told and keeper.link not in told

            await play_out(keeper)
            await change(organiser, "result", stage=0, table=1, places=[1, 2, 3])
            assert await change(organiser, "draw") is None
            assert (await change(keeper, "undo", round=2))["code"] == "host_only"
            assert table(projector)["places"] == [3, 1, 2]

    run_instantly(scenario())


def test_a_change_that_is_sent_again_is_made_once(store):
    async def scenario():
        async with LocalRooms(store) as rooms:
            organiser, _ = await drawn(rooms)
            again = {"id": "same", "position": organiser.latest["evening"]["position"], "names": ["Gus"]}
            assert [await change(organiser, "enter", **again) for _ in range(2)] == [None, None]
            assert len(organiser.latest["evening"]["people"]) == 7
            assert (await change(organiser, "enter", **again | {"id": "other"}))["code"] == "stale"

    run_instantly(scenario())


def test_sheets_follow_exchanges_and_names_and_go_with_their_draw(store):
    async def scenario():
        async with LocalRooms(store) as rooms:
            organiser, keeper = await drawn(rooms)
            one, other = table(organiser)["people"][0], table(organiser, 1)["people"][0]
            await change(organiser, "exchange", people=[one, other])
            assert keeper.latest["sheet"]["players"][0] == NAMES[other]
            await change(organiser, "rename", person=other, name="Renamed")
            assert keeper.latest["sheet"]["players"][0] == "Renamed"
            await change(organiser, "undo_draw")
            assert keeper.latest["refused"]["code"] == "no_table"

    run_instantly(scenario())


@pytest.mark.parametrize("way", ["delete", "erase", "idle"])
def test_it_is_listed_downloaded_and_removed_with_its_sheets_and_names(store, way):
    async def scenario():
        async with LocalRooms(store) as rooms:
            service = Service(rooms.registry)
            organiser, keeper = await drawn(rooms)
            await play_out(keeper)
            assert (await service.call(player.AskNames(), KEEPER)).rooms == []
            await service.call(player.Erase(), KEEPER)
            assert table(organiser)["places"] == [3, 1, 2]
            assert [room.kind for room in (await service.call(player.AskRooms(), ORGANISER)).rooms] == ["evening"]
            [recovered] = store.read(lambda db: [*listing.hosted(db, organiser.link)])
            pieces = (await service.call(calls.AskMyData(), ORGANISER)).content
            [downloaded] = json.loads(b"".join([each async for each in pieces]))["tournaments"]
            assert (recovered.room.id, downloaded["people"][0]["name"]) == (organiser.link, NAMES[0])
            if way == "delete":
                await organiser.send("delete")
            elif way == "erase":
                await service.call(player.Erase(), ORGANISER)
            else:
                await organiser.aclose()
                await drop_idle(rooms.registry, -1)
            assert store.read(deleting.idle_rooms, inf) == [] and store.empty_log()

    run_instantly(scenario())
    assert b"Zebedee" not in store.path.read_bytes()


@pytest.mark.parametrize(
    ("place", "value"),
    [("plan", "0"), ("id", '"x"'), ("next_id", "2"), ("plan.shares[0]", "99"), ("stages[0].tables[0].people", "[0,0]")],
)
def test_a_damaged_one_spoils_no_download_and_is_erased_with_its_sheets(store, place, value):
    async def scenario():
        async with LocalRooms(store) as rooms:
            organiser, _ = await drawn(rooms)
        damage = "UPDATE evenings SET evening = json_set(evening, ?, json(?))"
        store.write(lambda db: db.execute(damage, (f"$.{place}", value)))
        async with LocalRooms(store) as rooms:
            service = Service(rooms.registry)
            pieces = (await service.call(calls.AskMyData(), ORGANISER)).content
            [downloaded] = json.loads(b"".join([each async for each in pieces]))["tournaments"]
            assert (downloaded["id"], downloaded["damaged"]) == (organiser.link, True)
            assert (await service.call(player.Erase(), ORGANISER)).complete

    run_instantly(scenario())
    assert b"Zebedee" not in store.path.read_bytes()
