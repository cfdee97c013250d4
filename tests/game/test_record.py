import json
import random
import re
from pathlib import Path

import pytest

from harness.games import NAMES, play_randomly, record_with
from thirtyone import BadRecord, Game, Rules
from thirtyone.engine.errors import quote
from thirtyone.game.record import FORMAT

RECORD = record_with(Rules(), ["KH QH 2C", "9D 3C 6H"], "8H")
CUT, DEAL = RECORD["log"]


def test_a_preset_with_changes_is_written_out_in_full():
    game = Game.from_record(RECORD | {"rules": {"preset": "widow", "lives": 1}, "started": "today"})
    assert game.record() == RECORD | {"rules": Rules.preset("widow", lives=1).to_dict()}


def test_a_seeded_game_goes_on_the_same_from_any_point_of_its_record():
    rules = Rules(deck=32, lives=1, knock_minimum=20)
    whole = play_randomly(Game(rules, NAMES[:8], seed=3), random.Random(3)).record()
    assert any(step.startswith("reshuffle") for step in whole["log"])
    for length in range(0, len(whole["log"]), 11):
        game = Game.from_record(whole | {"log": whole["log"][:length]}, seed=3)
        while game.winner is None:
            game.play(whole["log"][len(game.log)])
        assert game.record() == whole


def test_the_example_in_the_manual_replays():
    page = (Path(__file__).parents[2] / "docs" / "record.md").read_text(encoding="utf-8")
    game = Game.from_record(json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]))
    assert (game.players[game.winner], game.results[0].ending) == ("Ann", "knock")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "pgn"}, FORMAT),
        ({"version": 2}, r"2\D+1"),
        ({"version": "1"}, "'1'"),
        ({"version": True}, "True"),
        ({"version": 0}, "0"),
        ({"rules": {"livs": 1}}, "'livs'.*lives"),
        ({"rules": 77}, "77"),
        ({"players": ["Ann"]}, r"2\D+9"),
        ({"players": {"Ann": 0, "Bo": 1}}, quote({})),
        ({"log": "knock"}, "'knock'"),
    ],
)
def test_a_bad_header_is_named(changes, message):
    with pytest.raises(BadRecord, match=message):
        Game.from_record(RECORD | changes)


@pytest.mark.parametrize("key", RECORD)
def test_a_missing_key_is_named(key):
    with pytest.raises(BadRecord, match=key):
        Game.from_record({name: value for name, value in RECORD.items() if name != key})


@pytest.mark.parametrize("record", [None, [], "{}"])
def test_what_is_no_record_is_a_value_error(record):
    with pytest.raises(ValueError, match=FORMAT):
        Game.from_record(record)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (["knock"], "'knock'"),
        ([DEAL], "cut.*deal"),
        (["cut 2C"], r"cut\D+2\D+1"),
        (["cut 2C 2C"], "2♣"),
        ([CUT, DEAL[:-3]], r"52\D+51"),
        ([CUT, DEAL[:-2] + "KH"], "K♥"),
        ([CUT, DEAL, DEAL], "deal.*deal"),
        ([CUT, DEAL, "knock", "knock"], "Ann"),
        ([CUT, DEAL, "knock", "pass", "draw"], "'draw'"),
        ([CUT, DEAL, "draw", "discard ZZ"], "'zz'"),
        ([CUT, DEAL, "fold"], "'fold'.*swap all"),
        ([CUT, DEAL, None], "None.*None"),
        ([CUT, DEAL, "x" * 10_000], "2000"),
    ],
)
def test_a_bad_step_is_named_in_one_short_line(log, message):
    with pytest.raises(BadRecord, match=rf"^\D*{len(log)}\b.*{message}") as error:
        Game.from_record(RECORD | {"log": log})
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 200


def test_a_card_that_the_deck_lacks_is_named():
    with pytest.raises(BadRecord, match=r"32.*2♣"):
        Game.from_record(RECORD | {"rules": {"deck": 32}, "log": ["cut AS 2C"]})


def test_a_reshuffle_must_be_of_the_discards():
    stock = DEAL.split()[8:]
    log = [CUT, DEAL, *(move for card in stock for move in ("draw", f"discard {card}"))]
    with pytest.raises(BadRecord, match=r" 93 .* A♠"):
        Game.from_record(RECORD | {"log": [*log, " ".join(["reshuffle", *stock])]})


@pytest.mark.parametrize("step", ["draw", DEAL], ids=["move", "deal"])
def test_nothing_follows_the_end(step):
    with pytest.raises(BadRecord, match=r"^\D*5\b"):
        Game.from_record(RECORD | {"rules": {"lives": 1}, "log": [CUT, DEAL, "knock", "pass", step]})
