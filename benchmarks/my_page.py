"""Time a player's page on a server with 100,000 games, 2,000 of them theirs: python -m benchmarks.my_page [GAMES]"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from harness.databases import add_room, files_with
from harness.devices import Device
from harness.servers import Server
from thirtyone import Rules
from thirtyone.coach.skill import judging
from thirtyone.game.game import finish
from thirtyone.protocol.identity import Tokens, hashed, new_id
from thirtyone.storage import players, progress
from thirtyone.storage.store import Store
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.table import BROWSER, Table

GAMES, ONE_IN, OTHER_PLAYERS, MODELS, REPEATS = 100_000, 50, 500, 20, 30
NAME = "Xanthippe"
RENAME = """UPDATE name_texts SET text = ? WHERE text = ?
    AND id IN (SELECT id FROM names JOIN memberships USING (room) WHERE player = ?)"""


def model(seed):
    """Play a game of four, and judge its first seat."""
    table = Table.new(BROWSER, Rules.preset(("draw", "widow")[seed % 2]), seed).add_person("Ann")
    table = table.add_bot("steady").add_bot("steady").add_bot("beginner").start()
    while table.in_play:
        table = play_for_mover(table)
    return table, finish(judging(table.game.record(), 0, [True] * table.position))


def fill(folder, cookie, games, one_in=ONE_IN):
    """Store each game at a table of its own, which is the most that the start screen can have to look through."""
    models, mine = [model(seed) for seed in range(MODELS)], []
    with Store(folder) as store:
        for start in range(0, games, 1000):
            batch = []
            for at in range(start, min(games, start + 1000)):
                table, found = models[at // one_in % MODELS]
                table, device = table._replace(id=new_id()), str(at % OTHER_PLAYERS) if at % one_in else hashed(cookie)
                batch.append((table, {0: Tokens(device, hashed(table.id))}))
                mine += [] if at % one_in else [(progress.SeatKey(table.id, 1, 0), *found)]
            store.write(lambda db, batch=batch: [add_room(db, *each) for each in batch])
        me = store.read(players.find, hashed(cookie)).id
        store.write(lambda db: [progress.note_skill(db, me, *each) for each in mine])
        store.write(lambda db: db.execute(RENAME, (NAME.encode().ljust(80, b"\0"), b"Ann".ljust(80, b"\0"), me)))


def timed(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def erase(server, me):
    """Erase the player while another table changes as fast as it can."""
    other, waits, before = server.new_table(), [], files_with(server.folder, NAME)
    with ThreadPoolExecutor() as pool:
        began, erasure = time.perf_counter(), pool.submit(me.ask, "erase")
        while not erasure.done():
            waits.append(timed(lambda: other.ask("lend", on=len(waits) % 2 == 0)))
    print(f"erase: {erasure.result()} in {time.perf_counter() - began:.1f} s")
    print(
        f"meanwhile, {len(waits)} changes at another table: median {median(waits):.0f} ms, longest {max(waits):.0f} ms"
    )
    print(f"files with the name: {before} before, {files_with(server.folder, NAME)} after")


def main(games=GAMES):
    with tempfile.TemporaryDirectory() as root:
        server = Server(Path(root, "data"))
        with server:
            me = Device(server)
        fill(server.folder, me.cookie, games)
        size = sum(path.stat().st_size for path in server.folder.iterdir())
        with server:
            for kind in ("rooms", "progress", "games"):
                times = [timed(lambda kind=kind: me.ask(kind)) for _ in range(REPEATS)]
                print(f"{kind}: first {times[0]:.0f} ms, median {median(times):.0f} ms, slowest {max(times):.0f} ms")
            print(f"{me.ask('progress')['games']} of {games} games are the player's, in {size / 1e6:.0f} MB")
            print(f"download: {timed(lambda: me.http('/api/me/data')) / 1000:.1f} s")
            erase(server, me)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
