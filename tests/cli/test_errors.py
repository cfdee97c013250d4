import json
import shlex

import pytest

from harness.checks import assert_refused
from harness.games import record_with
from thirtyone import Rules

RECORD = record_with(Rules(), ["KS 9H 2C", "4C 6D 7S"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score AH ah 2c", "A♥"),
        ("score AH", "1"),
        ("score AH 2c 3c 4c", "4"),
        ("score AH 1h 3d", "'1h'"),
        ("score 2h 7h 8h --rules schwimmen", "2♥"),
        ("rules --set live=3", "lives"),
        ("rules --set lives=30", "20"),
        ("rules --set lives", "OPTION=VALUE"),
        ("rules --rules widw", "widow"),
        ("rules --rules missing.toml", "missing.toml"),
        ("rules -o missing/house.toml", "missing/house.toml"),
        ("play --bots 12", "--bots"),
        ("play --bots 9", "10"),
        ("play --seed x", "--seed"),
        ("play --sead 1", "--seed"),
        ("play --level stedy", "steady"),
        ("play Ann ann", "Ann"),
        ("play widow", "--rules widow"),
        ("play Ann steady", "bot:steady"),
        ("play 4", "--bots 4"),
        ("play --resume", "thirtyone play"),
        ("play --resume --seed 1", "--resume"),
        ("games export 9", "thirtyone games"),
        ("replay '\x1b[2Jmissing\n'", "missing"),
    ],
)
def test_a_bad_command(command, line, cause):
    assert_refused(command(*shlex.split(line)), cause)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"log": [*RECORD["log"], "draw", "discard AS"]}, " 4 "),
        ({"version": 2}, "(1)"),
        ({"format": "other"}, "thirtyone-record"),
        ({"padding": " " * 5_000_000}, "5 MB"),
    ],
)
def test_a_bad_record(command, tmp_path, changes, cause):
    (tmp_path / "game.json").write_text(json.dumps(RECORD | changes))
    assert_refused(command("replay", tmp_path / "game.json"), cause)


def test_a_damaged_database(command, data_folder):
    (data_folder / "thirtyone.db").write_text("not a database" * 100)
    assert_refused(command("play"), "damaged")
