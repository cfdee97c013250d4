"""Files of every format version must always open and play on. make.py writes the samples of a new version."""

import json
import random
import shutil
from pathlib import Path

import pytest

from harness.clients import Client, Reader, play_to_the_end, record_of
from harness.databases import run_sql
from harness.games import play_randomly
from harness.servers import Server
from thirtyone import Game, Rules
from thirtyone.game import record
from thirtyone.game.files import read_record, read_rules
from thirtyone.storage.database import FILE_NAME, VERSION
from thirtyone.storage.store import Store

HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=range(1, VERSION + 1))
def old(request, tmp_path_factory):
    """A server on a copy of a sample, and what is known to be in it."""
    folder, sample = tmp_path_factory.mktemp("old"), HERE / f"database-{request.param}.db"
    shutil.copy(sample, folder / FILE_NAME)
    assert run_sql(folder, "PRAGMA user_version") == [(request.param,)]
    with Server(folder, 0.01) as server:
        yield server, json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))
    assert server.log.read_text() == ""


def test_an_old_database_becomes_the_same_as_a_new_one(old, data_folder):
    """It fails if a released migration is edited."""
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with Store(data_folder):
        assert run_sql(old[0].folder, schema) == run_sql(data_folder, schema)


def test_a_finished_browser_game_has_its_record_and_a_rematch(old):
    server, known = old[0], old[1]["finished"]
    ann = Client(server, known["id"], known["secret"])
    assert record_of(ann)[1]["log"] == known["log"]
    assert sum(member["wins"] for member in ann.table["members"]) == 1
    assert ann.ask("start", after=1) is None
    assert ann.view["game"] == 2


def test_an_unfinished_browser_game_plays_on(old):
    server, known = old[0], old[1]["in play"]
    mover, other = (Client(server, known["id"], secret) for secret in known["secrets"])
    assert mover.move("draw", id="last", position=known["position"] - 1) is None
    for name in ("position", "hand", "lives"):
        assert mover.view[name] == known[name]
    play_to_the_end([mover, other], random.Random(1))
    assert record_of(mover)[0] == 200


def test_a_terminal_game_plays_on(old, command):
    resumed = command("play", "--resume", "--data", old[0].folder, typed="1\nk\n")
    assert (resumed.status, resumed.err) == (0, "")
    assert "At the table: 李雷, Bo (steady bot)" in resumed.out
    assert "You drew from the stock and discarded" in resumed.out


def test_a_score_sheet_goes_on(old):
    server, known = old[0], old[1]["sheet"]
    keeper = Reader(server, known["path"], known["secret"])
    assert keeper.watcher().sheet["lives"] == known["lives"]
    assert keeper.change("round", outcome={"losers": [0]}) is None
    assert keeper.sheet["lives"][0] == known["lives"][0] - 1


@pytest.mark.parametrize("version", range(1, record.VERSION + 1))
def test_a_record_plays_on(version):
    sample = read_record(HERE / f"record-{version}.json")
    game = Game.from_record(sample, seed=1)
    assert (sample["version"], game.players, game.winner) == (version, ("Ann", "Zoë", "李雷"), None)
    assert game.record()["log"] == sample["log"]
    assert play_randomly(game, random.Random(1)).winner is not None


def test_a_rules_file():
    assert read_rules(str(HERE / "rules-1.toml")) == Rules.preset("schwimmen", lives=5)
