"""How long one table waits while another has slow work. Run: python -m benchmarks.slow_work [--against COMMIT]

One table of four plays 50 moves a second on a server with its usual limits. Its waits are measured with nothing else
going on, and then during each kind of slow work on a finished game of over 10,000 steps, five times over: opening it
from the disk, reloading it, and downloading its record. Last come six tables of eight experts that skip a game of 20
lives, a lowest knock of 30 and a lap limit of 1,000.
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
from pathlib import Path

from harness.clients import HELLO
from harness.crowd import Party, bring_to_rest, seat_all
from harness.databases import add_room
from harness.servers import as_installed
from harness.tables import ANN, SECRET, long_table, skipping_experts
from thirtyone.protocol.identity import new_id
from thirtyone.storage.store import Store

TIMES = 5


async def waits_during(party, work):
    """The waits of the moves that were due while `work` ran, in milliseconds."""
    party.waits.clear()
    party.pace(0.02, random.uniform(0, 0.02))
    await work
    await asyncio.sleep(0.1)
    await bring_to_rest([party])
    return [1000 * wait for wait in party.waits]


def report(title, runs):
    median = statistics.median(wait for waits in runs for wait in waits)
    print(f"{title:28} median {median:5.1f} ms, longest {statistics.median(map(max, runs)):6.1f} ms", flush=True)


def visit(server, table_id):
    """The frames are left unread, as decoding them here would delay the measured table's own client."""
    socket = server.socket(f"/api/tables/{table_id}/socket")
    socket.send(json.dumps(HELLO | {"secret": SECRET}))
    while len(socket.recv(60, decode=False)) < 100_000:
        pass


async def run(server, ids):
    [party] = await seat_all([Party(server.port, 1, rules={"lives": 20})])
    kinds = {
        "Nothing else": lambda _: asyncio.sleep(1),
        "Opening a long game": lambda table_id: asyncio.to_thread(visit, server, table_id),
        "Reloading it": lambda table_id: asyncio.to_thread(visit, server, table_id),
        "Downloading its record": lambda table_id: asyncio.to_thread(download, server, table_id),
    }
    for title, work in kinds.items():
        report(title, [await waits_during(party, work(table_id)) for table_id in ids])
    await asyncio.to_thread(lambda: [skipping_experts(server) for _ in range(6)])
    report("Six skips of eight experts", [await waits_during(party, asyncio.sleep(1)) for _ in ids])


def download(server, table_id):
    assert server.http(f"/api/tables/{table_id}/games/1/record")[0] == 200


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", metavar="COMMIT", help="measure that commit's server instead")
    commit, table, ids = parser.parse_args().against, long_table(10_000), [new_id() for _ in range(TIMES)]
    print(f"A game of {table.position:,} steps. The longest wait is the median of {TIMES} runs.")
    with tempfile.TemporaryDirectory() as root:
        with Store(Path(root, "data")) as store:
            for table_id in ids:
                store.write(add_room, table._replace(id=table_id), ANN)
        with as_installed(Path(root, "data"), commit) as server:
            asyncio.run(run(server, ids))
            if commit:
                server.kill()  # An older server may not stop during a skip.
