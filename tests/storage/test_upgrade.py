"""The migration from the released database, whose sample is in tests/formats."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.databases import files_with, run_sql
from harness.devices import Device
from harness.servers import Server
from thirtyone import Game
from thirtyone.storage import tables
from thirtyone.storage.database import FILE_NAME, VERSION
from thirtyone.storage.store import Store

SAMPLE = Path(__file__).parents[1] / "formats" / "database-1.db"
KNOWN = json.loads(SAMPLE.with_suffix(".json").read_text(encoding="utf-8"))
KEPT = {
    "tables": "id, kind",
    "games": "id, table_id, number, rules, winner",
    "steps": "table_id, game, position, step, move_id, played",
    "sheets": "id, board, position, receipts",
    "sheet_games": "sheet_id, number, json_remove(game, '$.setup.players')",
}
KILLED_AT_STATEMENT = """
import os, sqlite3, sys
from pathlib import Path
from thirtyone.storage.store import Store

connect, left = sqlite3.connect, int(sys.argv[2])

def count(_):
    global left
    left -= 1
    if not left:
        os._exit(9)

def watched(*arguments, **options):
    db = connect(*arguments, **options)
    # With so small a cache, half of the migration is in the files when the process dies.
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(count)
    return db

sqlite3.connect = watched
Store(Path(sys.argv[1]))
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLE, tmp_path / "data" / FILE_NAME)
    return tmp_path / "data"


def released_rows(folder):
    return {table: run_sql(folder, f"SELECT {columns} FROM {table}") for table, columns in KEPT.items()}


def test_a_migration_that_is_killed_at_any_point_loses_nothing_and_is_done_again(folder):
    before, kills = released_rows(folder), 0
    while subprocess.run([sys.executable, "-c", KILLED_AT_STATEMENT, folder, str(12 + 25 * kills)]).returncode == 9:
        if run_sql(folder, "PRAGMA user_version") == [(VERSION,)]:
            break
        assert (run_sql(folder, "PRAGMA user_version"), released_rows(folder)) == ([(1,)], before)
        kills += 1
    assert kills > 4
    assert (run_sql(folder, "PRAGMA user_version"), released_rows(folder)) == ([(VERSION,)], before)
    assert len(run_sql(folder, "SELECT * FROM seats WHERE form NOTNULL")) == 4


def test_released_games_reach_the_league_the_players_page_and_the_start_screen(folder):
    finished, playing = KNOWN["finished"], KNOWN["in play"]
    with Server(folder, 0.01) as server:
        device = Device(server)
        held = [(finished["id"], finished["secret"]), (playing["id"], playing["secrets"][0])]
        rooms = device.ask("rooms", held=[{"kind": "table", "id": id, "secret": secret} for id, secret in held])[
            "rooms"
        ]
        assert [(room["id"], room["my_turn"]) for room in rooms] == [(playing["id"], True), (finished["id"], False)]
        game = Game.from_record(device.http(f"/api/tables/{finished['id']}/games/1/record")[1])
        [played] = device.http(f"/api/tables/{finished['id']}/league")[1]["games"]
        assert (played["names"][0], played["places"]) == (game.players[game.winner], [1, 2])
        assert [(each["place"], each["ended"]) for each in device.games] == [(1 + game.winner, played["ended"])]
        assert device.judged()["by_opponents"][0]["label"] == "People"
        assert device.visit(finished["id"]).ask("season", after=1) is None


def test_a_released_sheets_games_reach_its_league_without_a_date(folder):
    won = {"setup": {"players": ["Al", "Bo"], "rules": {"lives": 1, "on_the_bus": False}}, "log": [{"losers": [0]}]}
    run_sql(folder, "UPDATE sheet_games SET game = ?", json.dumps(won | {"winner": 1}))
    with Server(folder) as server:
        games = Device(server).http(f"/api/{KNOWN['sheet']['path']}/league")[1]["games"]
    assert games == [{"game": 1, "ended": None, "names": ["Bo", "Al"], "places": [1, 2], "absent": [False, False]}]


@pytest.mark.parametrize(
    ("names", "asked"), [(["Xanthippe", "Ben"], []), (["Xanthippe", "Quirin"], ["Xanthippe", "Quirin"])]
)
def test_an_erasure_finds_an_earlier_name_in_released_games_or_else_asks(folder, names, asked):
    """Ann had another name in the first of two games. A third person has come and gone, so only order can tell."""
    table = KNOWN["finished"]["id"]
    run_sql(
        folder,
        "INSERT INTO games SELECT NULL, table_id, 2, rules, players, winner FROM games WHERE table_id = ?",
        table,
    )
    run_sql(
        folder,
        "INSERT INTO steps SELECT table_id, 2, position, step, move_id, played FROM steps WHERE table_id = ?",
        table,
    )
    run_sql(folder, "UPDATE games SET players = ? WHERE table_id = ? AND number = 1", json.dumps(names), table)
    run_sql(
        folder, "UPDATE tables SET roster = json_set(roster, '$.game_number', 2, '$.next_id', 3) WHERE id = ?", table
    )
    with Server(folder) as server:
        device = Device(server)
        device.visit(table, secret=KNOWN["finished"]["secret"])
        assert [name for room in device.ask("names")["rooms"] for _, name in room["names"]] == asked
        device.ask("erase", names=device.name_ids("Xanthippe"))
        assert files_with(folder, "Xanthippe") == []
        assert device.http(f"/api/tables/{table}/games/1/record")[1]["players"][1] == names[1]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET step = 'nonsense' WHERE table_id = ?",
        "DELETE FROM steps WHERE table_id = ?",
        "UPDATE games SET players = '7' WHERE table_id = ?",
        "UPDATE games SET players = '[]' WHERE table_id = ?",
        "UPDATE tables SET roster = '[' WHERE id = ?",
    ],
)
def test_a_damaged_table_does_not_stop_the_migration(folder, damage):
    run_sql(folder, damage, KNOWN["finished"]["id"])
    with Store(folder) as store:
        assert store.read(tables.load_table, KNOWN["in play"]["id"], "browser").position == KNOWN["in play"]["position"]
