"""Whether a server gets worse with use. Run: python -m benchmarks.longevity

Memory: 40 tables of four play flat out over the real protocol. Each plays two short games and
leaves, and a new table takes its place, so connections and tables come and go as well as games. The
server's waits are 30 times shorter than usual, so a left table is dropped after one second, and its
limits on rates are lifted. Its resident memory is read after each tenth of the games.

Start-up: the time from running `thirtyone serve` until the page has been fetched, and from then until
a stored game's view has arrived, with one stored game and with 100,000. They are copies of 50 real
finished games of one life, each at a table of its own. The median of five runs, with the files cached.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import psutil

from harness.clients import Client
from harness.crowd import Party
from harness.databases import add_room, by_secret
from harness.servers import Launched, Server
from thirtyone import Rules
from thirtyone.protocol.identity import new_id
from thirtyone.storage.store import Store
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.table import Table

SECRET = "s" * 22


async def memory(server, games):
    numbers, process, finished, moves = count(), psutil.Process(server.process.pid), 0, 0

    async def one_table_after_another():
        nonlocal finished, moves
        while (number := next(numbers)) < games // 2:
            party = Party(server.port, number, games=2, rules={"lives": 1, "lap_limit": 3})
            async with asyncio.timeout(120):
                await party.sit_down()
                party.pace(0)
                await party.done.wait()
            await party.leave()
            assert not party.refusals, party.refusals
            finished, moves = finished + 2, moves + len(party.acknowledged)
            if finished % (games // 10) < 2:
                print(f"{finished:6,} games, {moves:8,} moves: {process.memory_info().rss / 1e6:5.1f} MB", flush=True)

    await asyncio.gather(*(one_table_after_another() for _ in range(40)))


def finished_table(seed):
    table = Table.new("browser", Rules(lives=1), seed).add_person("Ann")
    table = table.add_bot("steady").add_bot("steady").add_bot("steady").start()
    while table.in_play:
        table = play_for_mover(table)
    return table


def fill(folder, games):
    """Gives the id of a table in the middle."""
    models, ids = [finished_table(seed) for seed in range(min(50, games))], sorted(new_id() for _ in range(games))
    with Store(folder) as store:
        for first in range(0, games, 1000):
            batch = [models[at % len(models)]._replace(id=each) for at, each in enumerate(ids[first : first + 1000])]
            store.write(lambda db, batch=batch: [add_room(db, table, {0: by_secret(SECRET)}) for table in batch])
    return ids[games // 2]


def start_up(folder, table_id):
    start = time.perf_counter()
    with Launched(folder, [sys.executable, "-m", "thirtyone", "serve", "--port", 0, "--data", folder]) as server:
        assert server.http("/")[0] == 200
        up = time.perf_counter()
        assert Client(server, table_id, SECRET).view["winner"] is not None
        return up - start, time.perf_counter() - up


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--stored", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        with Server(Path(root, "memory"), speed=30) as server:
            asyncio.run(memory(server, options.games))
        for stored in (1, options.stored):
            folder = Path(root, f"stored-{stored}")
            table_id = fill(folder, stored)
            page, game = map(statistics.median, zip(*(start_up(folder, table_id) for _ in range(5)), strict=True))
            size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
            print(f"{stored:7,} stored, {size:4.0f} MB: the page in {page:.2f} s, then a game in {1000 * game:.0f} ms")
