"""Kill the server 200 times under load, and check every move. Run: python -m benchmarks.kills

Twenty tables play flat out over the real protocol, some with a bot. The server is killed with no
warning (SIGKILL) at a random moment and started again on the same data. The players reconnect and
send unanswered moves again by themselves, and every table must play on before the next kill. At the
end the database is read directly and compared with what each player was told.

This is the death of a process, not of a machine: what a power cut leaves depends on the disk
honouring SQLite's fsync.
"""

import argparse
import asyncio
import random
import tempfile
import time
from pathlib import Path

from harness.kills import audit, kill_under_load
from harness.servers import Server

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    kills, start = parser.parse_args().kills, time.monotonic()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        parties = asyncio.run(kill_under_load(server, 20, kills, random.Random()))
        found, log = audit(server.folder, parties), server.log.read_text()
    refusals = [refusal.message for party in parties for refusal in party.refusals]
    print(f"{kills} kills in {time.monotonic() - start:.0f} s; every table played on after each")
    print(f"{found.acknowledged:,} moves acknowledged, {found.resent:,} sent again, {found.games:,} games finished")
    print(f"lost {len(found.lost)}, doubled {len(found.doubled)}, stored but never answered {len(found.unanswered)}")
    print(f"refused {len(refusals)}, lines in the server's log {len(log.splitlines())}")
    if problems := found.lost or found.doubled or found.unanswered or refusals or log:
        raise SystemExit(str(problems)[:1000])
