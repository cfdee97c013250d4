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
        ("score AH ah 2c", "A♥ is given twice"),
        ("score AH", "too few cards"),
        ("score AH 2c 3c 4c", "too many cards"),
        ("score AH 1h 3d", "'1h' is not a card"),
        ("score 2h 7h 8h --rules schwimmen", "32-card deck has no 2♥"),
        ("rules --set live=3", "did you mean lives?"),
        ("rules --set lives=30", "from 1 to 20"),
        ("rules --set lives", "OPTION=VALUE"),
        ("rules --rules widw", "did you mean widow?"),
        ("rules --rules missing.toml", "cannot read missing.toml"),
        ("rules -o missing/house.toml", "cannot write"),
        ("play --bots 12", "from 0 to 9"),
        ("play --bots 9", "2 to 9 players, not 10"),
        ("play --seed x", "not a whole number"),
        ("play --sead 1", "--seed"),
        ("play --level stedy", "did you mean steady?"),
        ("play Ann ann", "already called"),
        ("play widow", "--rules widow"),
        ("play Ann steady", "bot:steady"),
        ("play 4", "--bots 4"),
        ("play --resume", "no unfinished game"),
        ("play --resume --seed 1", "give --resume alone"),
        ("games export 9", "no saved game 9"),
        ("replay '\x1b[2Jmissing\n'", "cannot read"),
    ],
)
def test_a_bad_command(command, line, cause):
    assert_refused(command(*shlex.split(line)), cause)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"log": [*RECORD["log"], "draw", "discard AS"]}, "step 4"),
        ({"version": 2}, "newer"),
        ({"format": "other"}, "not a game record"),
        ({"padding": " " * 5_000_000}, "5 MB"),
    ],
)
def test_a_bad_record(command, tmp_path, changes, cause):
    (tmp_path / "game.json").write_text(json.dumps(RECORD | changes))
    assert_refused(command("replay", tmp_path / "game.json"), cause)


def test_a_damaged_database(command, data_folder):
    (data_folder / "thirtyone.db").write_text("not a database" * 100)
    assert_refused(command("play"), "damaged")
