"""What slow tables cost a server while they sleep: python -m benchmarks.sleeping [TABLES]"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from harness.servers import Server
from thirtyone import Rules
from thirtyone.protocol.table import Settings
from thirtyone.storage import alarms, changes
from thirtyone.storage.store import Store
from thirtyone.table.table import BROWSER, Table
from thirtyone.table.timing import stamped

DAY = 86400


def fill(folder, count, moved):
    table = Table.new(BROWSER, Rules()).with_roster(settings=Settings(timer=DAY))
    table = stamped(table.add_person("Ann").add_person("Ben").add_bot("steady").start(), None, moved)
    while table.mover.bot:
        table = stamped(table.play(table.game.view(table.game.turn).legal_moves[0]), table, moved)
    with Store(folder) as store:
        store.write(changes.save, [changes.Change(None, table._replace(id=f"{at:016}")) for at in range(count)])
        store.write(alarms.write_outages, [], moved + 60)


def measure(what, count, age):
    with TemporaryDirectory() as root:
        fill(folder := Path(root, "data"), count, time.time() - age)
        began = time.monotonic()
        with Server(folder, speed=1) as server, Store(folder) as store:
            started, slowest = time.monotonic() - began, 0
            while True:
                asked = time.monotonic()
                server.http("/api/catalogue")
                slowest = max(slowest, time.monotonic() - asked)
                if store.read(alarms.earliest) > time.time():
                    break
                time.sleep(0.05)
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
            settled = time.monotonic() - began
    print(f"{what}: up in {started:.2f} s, settled in {settled:.1f} s, {memory:.0f} MB, answers in {slowest:.3f} s")


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 10_000
    measure("no tables", 0, 100)
    measure(f"{tables} tables", tables, 100)
    measure(f"{tables} tables after a week's outage", tables, 7 * DAY)
