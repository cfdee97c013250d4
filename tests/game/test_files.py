import json
import random
import re

import pytest

from harness.games import random_rules
from thirtyone import Game, Rules
from thirtyone.game.files import MAX_RECORD_BYTES, read_record, read_rules, record_text, rules_text

SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "upper": lambda text: text.upper().encode(),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.txt"


@pytest.mark.parametrize("form", SAVED_AS)
def test_rules_however_they_were_saved(file, form):
    rules = Rules.preset("schwimmen", lives=5)
    file.write_bytes(SAVED_AS[form](rules_text(rules)))
    assert read_rules(str(file)) == rules


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_record_however_it_was_saved(file, form):
    game = Game(Rules.preset("widow"), ["李雷", "BO"], seed=1)
    game.play("swap all")
    record = game.record() | {"rules": {"preset": "widow"}}
    file.write_bytes(SAVED_AS[form](json.dumps(record, indent=1, ensure_ascii=False)))
    assert Game.from_record(read_record(file)).record() == game.record()


def test_what_is_written_is_read_back(file):
    rng = random.Random(1)
    for seed in range(20):
        game = Game(random_rules(rng), ["Zoë", "Bo"], seed)
        file.write_text(rules_text(game.rules), encoding="utf-8")
        assert read_rules(str(file)) == game.rules
        file.write_text(record_text(game.record()), encoding="utf-8")
        assert read_record(file) == game.record()


def test_a_preset_with_changes_pasted_from_a_web_page(file):
    file.write_text("preset = “widow”\nlives =\N{NO-BREAK SPACE}5\n", encoding="utf-8")
    assert read_rules(str(file)) == Rules.preset("widow", lives=5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "{path}"),
        ("lives 5", "TOML.*line 1"),
        ("preset = widow", 'line 1.*preset = "widow"'),
        ("live = 5", "'live'.*lives"),
        ("lives = 50", "20.*50"),
        pytest.param("a." * 500 + "a = 1", "300", id="long"),
        pytest.param("#\n" * 20_000, "20 KB", id="large"),
    ],
)
def test_a_bad_rules_file(file, text, cause):
    file.write_text(text)
    with pytest.raises(ValueError, match=cause.format(path=re.escape(str(file)))):
        read_rules(str(file))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "{path}"),
        (b'{"format": ', "JSON.*line 1"),
        ('{"players": ["Zoë"]}'.encode("cp1252"), "UTF-8"),
        pytest.param(b"[" * 1_000_000, "{path}", id="deep"),
        pytest.param(b" " * MAX_RECORD_BYTES + b"{}", "5 MB", id="large"),
    ],
)
def test_a_bad_record_file(file, data, cause):
    file.write_bytes(data)
    with pytest.raises(ValueError, match=cause.format(path=re.escape(str(file)))):
        read_record(file)
