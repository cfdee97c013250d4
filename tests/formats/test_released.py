"""What a player had under a released commit. That commit's own page and server wrote each sample.

Each has a finished game, a game in the middle of a turn, and a score sheet. tests/web/test_released_data.py opens them
in a browser.
"""

import json
import secrets
import shutil
from pathlib import Path

import pytest

from harness.local import LocalRooms, run_instantly
from thirtyone import Game
from thirtyone.language import ENGLISH
from thirtyone.protocol.calls import AskMyData
from thirtyone.protocol.player import AskRooms, Held
from thirtyone.rooms.service import Caller, Service
from thirtyone.standalone import saved_data
from thirtyone.standalone.program import COOKIE
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store

HERE = Path(__file__).parent


def read(name):
    return json.loads((HERE / f"{name}.json").read_bytes())


async def download(rooms, cookie):
    pieces = (await Service(rooms.registry).call(AskMyData(), Caller(cookie, ENGLISH))).content
    return json.loads(b"".join([each async for each in pieces]))


@pytest.mark.parametrize("file", ["browser-7cdc5f8.db", "browser-c258fcb.db", "site-c258fcb.db", "site-c258fcb.zip"])
def test_a_player_has_their_seats_their_sheet_and_their_finished_game(file, tmp_path, data_folder):
    known, image = read(Path(file).stem), (HERE / file).read_bytes()
    finished, playing, sheet = (known[name][-16:] for name in ("finished", "in play", "sheet"))
    seats = json.loads(known["localStorage"]["thirtyone.seats"])
    cookie = known["cookies"].get("thirtyone", secrets.token_hex(16)) if "cookies" in known else COOKIE
    if file.endswith(".zip"):
        image, preferences, _ = saved_data.unpack(image, tmp_path / "scratch")
        assert preferences == json.loads(known["localStorage"]["thirtyone.preferences"])
        seats = {}
    (data_folder / FILE_NAME).write_bytes(image)

    async def scenario(store):
        async with LocalRooms(store) as rooms:
            held = [Held("table" if path[1] == "t" else "sheet", path[3:], e["secret"]) for path, e in seats.items()]
            listed = await Service(rooms.registry).call(AskRooms(tuple(held)), Caller(cookie, ENGLISH))
            assert {room.id for room in listed.rooms} == {finished, playing, sheet}
            player = await rooms.visit("table", playing, cookie=cookie)
            assert sorted(player.view["hand"]) == sorted(known["hand"])
            await player.move(player.view["legal_moves"][0])
            frame = (await rooms.visit("sheet", sheet, cookie=cookie)).latest["sheet"]
            assert (frame["keeper"], frame["players"], frame["lives"][1]) == (True, ["Oma", "李雷"], 0)
            assert (await rooms.visit("table", finished, cookie=cookie)).view["winner"] is not None
            assert [game["table"] for game in (await download(rooms, cookie))["games"]] == [finished]

    with Store(data_folder) as store:
        run_instantly(scenario(store))


def within(new, old):
    """Return a download without the fields that an old one lacks."""
    if isinstance(old, dict):
        return {name: within(new[name], value) for name, value in old.items()}
    return [within(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


def test_a_download_has_only_gained_fields_and_its_records_open(data_folder):
    old = read("download-c258fcb")
    del old["made"]
    shutil.copy(HERE / "browser-c258fcb.db", data_folder / FILE_NAME)

    async def scenario(store):
        async with LocalRooms(store) as rooms:
            return await download(rooms, read("browser-c258fcb")["cookies"]["thirtyone"])

    with Store(data_folder) as store:
        assert within(run_instantly(scenario(store)), old) == old
    [game] = old["games"]
    assert (Game.from_record(game["record"]).winner == game["seat"]) == (game["place"] == 1)
