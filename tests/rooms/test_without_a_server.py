"""Rooms run with no socket, thread, process or Numba, as they must inside a browser."""

import asyncio
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
from functools import partial
from pathlib import Path

import pytest

from harness import faults, launch
from harness.local import LocalRooms, run_instantly
from thirtyone import Game
from thirtyone.protocol.calls import AskReview
from thirtyone.protocol.sheet import Setup
from thirtyone.rooms.records import finished_record
from thirtyone.rooms.service import Service
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.store import Store


def test_a_game_a_lesson_and_a_score_sheet_need_nothing_that_a_browser_lacks():
    done = launch.run(faults.as_in_a_browser, partial(runpy.run_path, __file__, run_name="__main__"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split() == ["draw", "widow", "lesson", "skip", "sheet"]


async def follow_the_hints(ann):
    while await ann.wait_for_turn():
        await ann.move((await ann.ask("advice", "hint"))["advice"]["choices"][0]["move"])


async def game_and_review(rooms, preset):
    ann = await rooms.new_table(rules={"preset": preset, "lives": 2}, bots=["expert", "steady", "beginner"], start=True)
    await follow_the_hints(ann)
    record = await finished_record(rooms.registry, ann.link, 1)
    assert Game.from_record(record).winner == ann.view["winner"]
    *_, last = [line async for line in Service(rooms.registry).stream(AskReview(ann.link, 1, 0))]
    assert last.review.decisions > 0 == last.review.mistakes
    assert "refused" not in ann.latest


async def lesson(rooms):
    ann, moves = await rooms.new_table(lesson="draw"), []
    while await ann.wait_for_turn() and ann.view["guide"]["lesson"]:
        moves.append(ann.view["guide"]["move"])
        await ann.move(moves[-1])
    assert moves == ["draw", "discard 4S", "take", "discard 5H", "knock"]
    await follow_the_hints(ann)


async def skip(rooms):
    ann = await rooms.new_table(bots=["expert", "steady"])
    await ann.send("sit", seated=False)
    await ann.ask("view", "start", after=0)
    assert (await ann.ask("view", "skip"))["winner"] is not None


async def sheet(rooms):
    new = Sheet.new(Setup(("Ann", "Bo", "Cy"), {"lives": 1}))
    await rooms.registry.add(new, "s" * 22, None)
    keeper, board = await rooms.visit("sheet", new.id, "s" * 22), await rooms.visit("board", new.board)
    for position in range(2):
        await keeper.ask("sheet", "round", id=f"r{position}", position=position, outcome={"losers": [position]})
    await board.until(lambda: board.latest["sheet"]["winner"] == 2)
    await keeper.aclose()
    await board.aclose()
    # After this the room has closed, so the standing is read from the disk.
    await asyncio.sleep(60)
    assert (await rooms.visit("board", new.board)).latest["sheet"]["lives"] == [0, 0, 1]


async def everything(store):
    scenes = {preset: partial(game_and_review, preset=preset) for preset in ("draw", "widow")}
    for name, scene in (scenes | {"lesson": lesson, "skip": skip, "sheet": sheet}).items():
        async with LocalRooms(store) as rooms:
            await scene(rooms)
        print(name)


if __name__ == "__main__":
    for forbidden in (socket.socket, threading.Thread().start, partial(subprocess.run, [sys.executable, "-V"])):
        with pytest.raises(NotImplementedError):
            forbidden()
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        run_instantly(everything(store))
