"""What the browser stores is the database's file, and what a move costs does not follow its size."""

import asyncio
import random
import sqlite3
import sys
import tracemalloc
from contextlib import closing, suppress

import psutil
import pytest

from thirtyone import Rules
from thirtyone.standalone.storage import BLOCK, BrowserStorage
from thirtyone.storage.changes import Change, save
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import StorageError
from thirtyone.storage.store import Store
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.table import BROWSER, Table


class Disk:
    def __init__(self, image=b""):
        self.blocks = {at // BLOCK: image[at : at + BLOCK] for at in range(0, len(image), BLOCK)}
        self.count, self.failure, self.written = len(self.blocks), "", 0

    @property
    def image(self):
        return b"".join(self.blocks[number] for number in range(self.count))

    async def write(self, changed, count):
        if not self.failure:
            self.blocks.update(changed)
            for number in range(count, self.count):
                del self.blocks[number]
            self.count = count
            self.written += len(changed)
        return self.failure


def sql(*statements):
    return lambda db: [db.execute(each).fetchall() for each in "; ".join(statements).split("; ")]


def new_table():
    return Table.new(BROWSER, Rules(), 1).add_bot("steady").add_bot("steady").start()._replace(id="m")


def work_of_moves(folder, games):
    """Return the memory taken, the bytes read and written, and the blocks stored, over 30 moves."""
    finished = new_table()
    while finished.in_play:
        finished = play_for_mover(finished)
    # The ids are fixed, because where a game falls among the others decides which pages are split.
    with Store(folder / "filled") as store:
        store.write(save, [Change(None, finished._replace(id=f"{number:016}")) for number in range(games)])
    disk, tables = Disk(store.path.read_bytes()), [new_table()]
    for _ in range(30):
        tables.append(play_for_mover(tables[-1]))

    def bytes_moved():
        counters = psutil.Process().io_counters()
        return counters.read_chars + counters.write_chars

    async def play(storage):
        await storage.save(Change(None, tables[0]))
        disk.written, before = 0, bytes_moved()
        tracemalloc.start()
        try:
            peaks = 0
            for change in map(Change, tables, tables[1:]):
                tracemalloc.clear_traces()
                await storage.save(change)
                peaks += tracemalloc.get_traced_memory()[1]
            return peaks, bytes_moved() - before, disk.written
        finally:
            tracemalloc.stop()

    with closing(BrowserStorage(folder / "open", disk.image, disk.write)) as storage:
        return asyncio.run(play(storage))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts the bytes that a process reads and writes")
def test_a_move_is_under_twice_the_work_with_a_hundred_times_the_games(tmp_path):
    few, many = work_of_moves(tmp_path / "few", 10), work_of_moves(tmp_path / "many", 1000)
    assert all(0 < large < 2 * small for small, large in zip(few, many, strict=True)), (few, many)


@pytest.mark.parametrize("page_size", [512, 4096, 65536])
@pytest.mark.parametrize("auto_vacuum", ["NONE", "FULL"])
def test_after_any_write_the_blocks_are_the_file_and_a_failed_one_is_undone(tmp_path, page_size, auto_vacuum):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(f"PRAGMA page_size = {page_size}; PRAGMA auto_vacuum = {auto_vacuum}; VACUUM")
    rng, disk = random.Random(31), Disk((tmp_path / FILE_NAME).read_bytes())
    contents = sql("SELECT rowid, data FROM filler")

    def statement():
        return rng.choice(
            [
                *[f"INSERT INTO filler VALUES (randomblob({rng.choice([10, 3000, 100_000])}))"] * 4,
                f"UPDATE filler SET data = randomblob(length(data)) WHERE rowid % 5 = {rng.randrange(5)}",
                f"DELETE FROM filler WHERE rowid % 3 = {rng.randrange(3)}",
                f"COMMIT; PRAGMA wal_checkpoint({rng.choice(['PASSIVE', 'RESTART', 'TRUNCATE'])}); BEGIN",
                "COMMIT; VACUUM; BEGIN",
            ]
        )

    async def scenario(storage):
        # Opening has made the schema, which the first write stores.
        await storage.write(sql("CREATE TABLE filler (data)"))
        # This is so large that SQLite checkpoints by itself.
        await storage.write(sql(f"INSERT INTO filler VALUES (randomblob({min(1100 * page_size, 5_000_000)}))"))
        assert disk.image == (tmp_path / "open" / FILE_NAME).read_bytes()
        await storage.write(sql("DELETE FROM filler"))
        for _ in range(100):
            before, disk.failure = await storage.read(contents), rng.choice(["", "", "", "full"])
            with suppress(StorageError):
                await storage.write(sql(*(statement() for _ in range(rng.randint(1, 3)))))
            assert disk.image == (tmp_path / "open" / FILE_NAME).read_bytes() == storage.image
            if disk.failure:
                assert [row[1] for row in (await storage.read(contents))[0]] == [row[1] for row in before[0]]

    with closing(BrowserStorage(tmp_path / "open", disk.image, disk.write)) as storage:
        asyncio.run(scenario(storage))
