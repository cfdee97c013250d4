"""Time and memory at ten times a usual game's length. Run: python -m benchmarks.growth

A usual game is the one of median length among 21 of four `steady` bots under the draw rules. The long
ones have 20 lives and rounds that start with three idle laps, or are a single round of idle laps.
Time is CPU time, the least of five runs; memory is the peak that tracemalloc sees in one more. Both
are shown for each step of the log, so growth is in proportion if the ratios stay near 1.
"""

import json
import tempfile
import time
import tracemalloc
from pathlib import Path

from thirtyone import Game, Move, Rules
from thirtyone.coach.review import reviewing
from thirtyone.game.files import record_text
from thirtyone.protocol.views import Sent, frame_view
from thirtyone.protocol.wire import encode
from thirtyone.storage import changes, tables
from thirtyone.storage.changes import Change
from thirtyone.storage.store import Store
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.table import Table


def started(rules, seed):
    table = Table.new("browser", rules, seed)
    for _ in range(4):
        table = table.add_bot("steady")
    return table.start()


def played(rules, seed, idle_turns=0):
    table = started(rules, seed)
    while table.in_play:
        view = table.game.view(table.game.turn)
        idle = view.turns < idle_turns and not view.out
        table = table.play(f"discard {view.picked}" if view.picked else "draw") if idle else play_for_mover(table)
    return table


def jobs(table):
    game, text = table.game, record_text(table.game.record())
    moves = [step for step in game.log if isinstance(step, Move)]

    def at_a_table():
        """As a server does it, short of the disk: each move, and a frame of what is new."""
        now, events, results = started(game.rules, table.roster.seed), 0, 0
        for move in moves:
            now = now.play(move, move_id="id")
            view = now.game.view(0)
            encode(frame_view(view, now.position, Sent(1, events, results)))
            events, results = len(view.events), len(view.results)

    def save_and_load():
        with tempfile.TemporaryDirectory() as own, Store(Path(own)) as store:
            store.write(changes.save, [Change(None, table)])
            store.read(tables.load_table, table.id, "browser")

    return {
        "play at a table": at_a_table,
        "write a record": lambda: record_text(game.record()),
        "read a record": lambda: Game.from_record(json.loads(text)),
        "save and load": save_and_load,
        "a full view": lambda: encode(frame_view(game.view(0), table.position, Sent(1))),
        "review": lambda: sum(1 for _ in reviewing(game.record(), 0)),
    }


def cost(job, steps):
    times = []
    for _ in range(5):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times) / steps * 1e6, peak / steps


if __name__ == "__main__":
    usual = sorted((played(Rules(), seed) for seed in range(21)), key=lambda table: table.position)[10]
    many = (played(Rules(lives=20), seed, 12) for seed in range(9))
    long = {
        "many rounds": min(many, key=lambda table: abs(table.position - 10 * usual.position)),
        "one long round": played(Rules(lives=1, lap_limit=1000), 1, 5 * usual.position),
    }
    base = {name: cost(job, usual.position) for name, job in jobs(usual).items()}
    for title, table in long.items():
        print(f"{usual.position} steps against {table.position:,}, {title}: microseconds and bytes a step")
        for name, job in jobs(table).items():
            (spent, held), (usually, usually_held) = cost(job, table.position), base[name]
            print(
                f"  {name:16} {usually:7.1f} to {spent:7.1f} ({spent / usually:.2f})"
                f" {usually_held:7.0f} to {held:7.0f} ({held / usually_held:.2f})",
                flush=True,
            )
