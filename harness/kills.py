"""Kills a server under load, and checks its disk against what its players were told."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from harness.crowd import Party, bring_to_rest, seat_all, until
from thirtyone import Game
from thirtyone.storage import tables
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store


class Audit(NamedTuple):
    acknowledged: int
    resent: int  # moves that a kill left unanswered
    games: int
    lost: list  # acknowledged, and not on disk at that position
    doubled: list
    unanswered: list  # on disk, and never acknowledged


async def kill_under_load(server, tables, kills, rng):
    """Kill the server repeatedly. Between kills every table must have a move acknowledged, with no help."""
    kinds = [(2, ["steady"]) if number % 5 == 4 else (4, []) for number in range(tables)]
    parties = await seat_all([Party(server.port, n, *kind, rules={"lives": 1}) for n, kind in enumerate(kinds)])
    for party in parties:
        party.pace(0)
    for _ in range(kills):
        await _all_play_on(parties)
        await asyncio.sleep(rng.uniform(0, 0.2))
        # The kill comes from a thread, so that the players are as busy at that instant as at any other.
        await asyncio.to_thread(_restart, server, rng.uniform(0, 0.005))
    await _all_play_on(parties)
    await bring_to_rest(parties)
    for party in parties:
        await party.leave()
    server.kill()
    return parties


def _restart(server, delay):
    time.sleep(delay)
    server.kill()
    server.start()


async def _all_play_on(parties):
    # Two are needed, as the first may be the answer to a move that was stored before the kill.
    wanted = [len(party.acknowledged) + 2 for party in parties]
    await until(lambda: all(len(party.acknowledged) >= count for party, count in zip(parties, wanted, strict=True)))


def audit(folder, parties):
    told = [
        (party.id, move["game"], move["position"], move["move"], move["id"])
        for party in parties
        for move in party.acknowledged
    ]
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT table_id, game, position, step, move_id FROM steps WHERE move_id IS NOT NULL"
        stored = database.execute(query).fetchall()
    games = 0
    with Store(folder) as store:
        for party in parties:
            # Reading a game replays it, step by step.
            finished = range(1, store.read(tables.load_table, party.id, "browser").roster.game_number)
            records = [store.read(tables.finished_game, party.id, number).record for number in finished]
            assert all(Game.from_record(record).winner is not None for record in records)
            games += len(finished)
    doubled = [move_id for move_id, count in Counter(row[-1] for row in stored).items() if count > 1]
    resent = sum(party.resent for party in parties)
    return Audit(len(told), resent, games, sorted({*told} - {*stored}), doubled, sorted({*stored} - {*told}))
