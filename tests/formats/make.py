"""Write samples of today's formats, for each version that has none yet. Run: python -m tests.formats.make

A released version's sample is never written again: it stands for the files that people have.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.clients import SHORT, finish_round, in_turn, new_sheet, play_to_the_end, record_of, two_playing
from harness.games import SEED, play_randomly
from harness.servers import Server
from thirtyone import Game, Rules
from thirtyone.game import record
from thirtyone.game.files import record_text, rules_text
from thirtyone.storage.backup import back_up
from thirtyone.storage.database import FILE_NAME, VERSION

HERE = Path(__file__).parent


def write_database(path):
    """Beside it go its links and secrets, and what its players last saw."""
    with tempfile.TemporaryDirectory() as root, Server(Path(root, "data"), 0.01, seed=SEED) as server:
        ann, ben = two_playing(server, rules=SHORT | {"preset": "widow"})
        play_to_the_end([ann, ben], random.Random(1))
        playing = two_playing(server, name="Zoë", settings={"pace": "fast", "timer": 120})
        finish_round(*playing)
        mover, other = in_turn(*playing)
        assert mover.move("draw", id="last") is None
        keeper = new_sheet(server)
        assert keeper.change("round", outcome={"losers": [1], "knocker": 1}) is None
        play = [sys.executable, "-m", "thirtyone", "play", "李雷", "--seed", "1", "--data", server.folder]
        subprocess.run(play, input=b"d\n1\nd\n", check=True, capture_output=True)
        back_up(server.folder / FILE_NAME, path)
        known = {
            "finished": {"id": ann.table_id, "secret": ann.secret, "log": record_of(ann)[1]["log"]},
            "in play": {"id": mover.table_id, "secrets": [mover.secret, other.secret]}
            | {name: mover.view[name] for name in ("position", "hand", "lives")},
            "sheet": {"path": keeper.table_id, "secret": keeper.secret, "lives": keeper.sheet["lives"]},
        }
    path.with_suffix(".json").write_text(json.dumps(known, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    rules = Rules.preset("schwimmen", lives=5)
    game = play_randomly(Game(rules, ["Ann", "Zoë", "李雷"], 1), random.Random(1), 60)
    for name, text in (
        (f"record-{record.VERSION}.json", record_text(game.record())),
        ("rules-1.toml", rules_text(rules)),
    ):
        if not (HERE / name).exists():
            (HERE / name).write_text(text, encoding="utf-8")
    if not (database := HERE / f"database-{VERSION}.db").exists():
        write_database(database)
