"""One server under 1,000 tables of four connected players. Run: python -m benchmarks.load

The server has its own process, its usual limits and a database in the system's temporary folder, so
point TMPDIR at a real disk. This process is the players: 4,000 WebSockets on loopback, speaking the
real protocol, pinging after four silent seconds as the page does, and playing one draw game after another.

Paced, each table moves every two seconds, at a phase of its own. A move's wait runs from when it was
due, not from when it was sent, until all four players have the view that shows it, so it includes the
write to disk and any delay of the generator's. Flat out, each table moves as soon as all have seen the
last move. A move counts once the server has acknowledged it, which it does after the commit.

Both are then repeated beside 100 more tables of one person and three `expert` bots at the normal pace,
and four clients that each ask for one review after another. Half of those tables and reviews are of the
widow game, where `expert` searches; its code is compiled beforehand. The figures are still the 1,000 tables'.
The first ten seconds of that, in which the worker starts and loads NumPy and Numba, are reported by themselves.
"""

import argparse
import asyncio
import gc
import json
import platform
import random
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from uvloop import run as run_loop

from harness import faults
from harness.crowd import Party, bring_to_rest, fetch, seat_all
from harness.databases import run_sql
from harness.servers import Server, as_installed
from thirtyone.engine.steps import CHANCES
from thirtyone.expert.precompile import precompile
from thirtyone.server.running import allow_many_sockets

PERIOD = 2.0


async def measure(title, server, parties, period, seconds):
    process = psutil.Process(server.process.pid)
    for party in parties:
        party.waits.clear()
        party.acknowledged.clear()
        party.pace(period, random.uniform(0, period))
    start, cpu, own, memory = time.monotonic(), sum(process.cpu_times()[:2]), time.process_time(), 0
    while time.monotonic() - start < seconds:
        await asyncio.sleep(0.25)
        memory = max(memory, sum(each.memory_info().rss for each in (process, *process.children())))
    # The moves still on their way count too, or the slowest would be left out.
    await bring_to_rest(parties)
    elapsed, cpu = time.monotonic() - start, sum(process.cpu_times()[:2]) - cpu
    waits = sorted(1000 * wait for party in parties for wait in party.waits)
    median, slow = waits[len(waits) // 2], waits[len(waits) * 99 // 100]
    moves = sum(len(party.acknowledged) for party in parties)
    print(
        f"{title}: {moves:,} moves in {elapsed:.0f} s, {moves / elapsed:,.0f} a second\n"
        f"  seen by the whole table: median {median:.1f} ms, 99% {slow:.1f} ms, longest {waits[-1]:.0f} ms;"
        f" {sum(wait <= 50 for wait in waits) / len(waits):.2%} within 50 ms\n"
        f"  server: at most {memory / 1e6:.0f} MB with its worker, {cpu / elapsed:.0%} of a core,"
        f" {cpu / moves * 1e6:.0f} microseconds of CPU a move;"
        f" players: {(time.process_time() - own) / elapsed:.0%} of a core",
        flush=True,
    )
    return moves / elapsed


def rules_of(number):
    return {"preset": "widow" if number % 2 else "draw"}


async def finished_game(port, number):
    [party] = await seat_all([Party(port, number, games=1, rules=rules_of(number))])
    party.pace(0.03)  # within the limit on messages
    await party.done.wait()
    await party.leave()
    return party


async def keep_reviewing(party, seat, reviews):
    path = f"/api/tables/{party.id}/games/1/review/{seat}"
    while True:
        answer = await fetch(party.port, path, f"192.0.2.{seat + 1}")
        reviews.append(json.loads(answer.splitlines()[-1])["review"])


def bot_moves(folder):
    """People's moves are stored with an id."""
    chance = " OR ".join(f"step LIKE '{kind} %'" for kind in CHANCES)
    return run_sql(folder, f"SELECT count(*) FROM steps WHERE move_id IS NULL AND NOT ({chance})")[0][0]


async def run(server, tables, seconds):
    reviewed = asyncio.gather(*(finished_game(server.port, 2 * tables + number) for number in range(2)))
    parties = await seat_all([Party(server.port, number) for number in range(tables)])
    reviewed = await reviewed
    await measure("Paced", server, parties, PERIOD, seconds)
    await measure("Flat out", server, parties, 0, seconds / 6)

    numbers, reviews = range(tables, tables + max(1, tables // 10)), []
    with_bots = await seat_all([Party(server.port, n, 1, ["expert"] * 3, rules=rules_of(n)) for n in numbers])
    for party in with_bots:
        party.pace(PERIOD, random.uniform(0, PERIOD))
    async with asyncio.TaskGroup() as group:
        reviewers = [group.create_task(keep_reviewing(reviewed[seat % 2], seat, reviews)) for seat in range(4)]
        await measure("Paced, while the first bots and reviews load their code", server, parties, PERIOD, 10)
        await measure("Paced, beside bots and reviews", server, parties, PERIOD, seconds)
        await measure("Flat out, beside bots and reviews", server, parties, 0, seconds / 6)
        for reviewer in reviewers:
            reviewer.cancel()
    print(f"Meanwhile: {bot_moves(server.folder):,} moves by expert bots, and {len(reviews)} whole reviews")
    refusals = [refusal.message for party in parties + with_bots for refusal in party.refusals]
    assert not refusals, refusals[:3]
    assert not sum(party.resent for party in parties), "a connection was lost"
    assert not server.log.read_text(), server.log.read_text()


async def flat_out(title, server, tables, seconds):
    parties = await seat_all([Party(server.port, number) for number in range(tables)])
    rate = await measure(title, server, parties, 0, seconds)
    await asyncio.gather(*(party.leave() for party in parties))
    return rate


def compare(root, commit, tables, seconds):
    """The two servers take turns, so that a change in the machine's speed meets both."""
    rates = {commit: [], None: []}
    for turn in range(5):
        for version, found in rates.items():
            with as_installed(Path(root, f"{version}-{turn}"), version) as server:
                found.append(run_loop(flat_out(f"Flat out, {version or 'this checkout'}", server, tables, seconds)))
    before, now = map(statistics.median, rates.values())
    print(f"Medians: {now:,.0f} moves a second against {before:,.0f}, which is {now / before:.2f} times as many")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=90, help="of each paced run; flat out takes a sixth")
    parser.add_argument("--against", metavar="COMMIT", help="only play flat out, in turns with that commit's server")
    parser.add_argument("--python-gc", action="store_true", help="leave garbage collection to Python's own policy")
    options = parser.parse_args()
    allow_many_sockets(5 * options.tables + 200)
    gc.disable()  # The generator's own pauses would be counted against the server.
    print(f"Python {platform.python_version()}, {psutil.cpu_count()} cores, {options.tables:,} tables of four")
    with tempfile.TemporaryDirectory() as root:
        if options.against:
            compare(root, options.against, options.tables, options.seconds / 6)
        else:
            precompile()
            steps = [faults.collecting_by_itself] if options.python_gc else []
            with Server(Path(root, "data"), speed=1, limits={}, faults=steps) as server:
                run_loop(run(server, options.tables, options.seconds))
