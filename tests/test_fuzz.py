"""Our readers, given anything: a value that reads back as itself, or a short error of one line."""

import json
import random
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.devices import Device
from harness.fuzzing import KEYS, TEXT, VALUES, fuzz, pieced, refused_clearly, spliced
from harness.games import play_randomly
from harness.servers import Server
from thirtyone import BadRecord, Card, Game, IllegalMove, Move, Rules, score
from thirtyone.engine.cards import CARDS, read_cards
from thirtyone.engine.rules import PRESETS
from thirtyone.env import move_for, observe
from thirtyone.game.files import read_record, read_rules, record_text, rules_text
from thirtyone.lab.field import read_field
from thirtyone.language import language_for
from thirtyone.language.language import codes
from thirtyone.protocol import player
from thirtyone.protocol.names import clean_name, look_of
from thirtyone.protocol.table import Request
from thirtyone.protocol.wire import Refused, encode, read, read_hello
from thirtyone.terminal.connection import read_link

RECORDS = [
    play_randomly(Game(rules.replace(lives=1), ["Ann", "Bo", "Cy"], 1), random.Random(1), 25).record()
    for rules in PRESETS.values()
]
SHAPES = {shape.__struct_config__.tag: shape.__struct_fields__ for shape in get_args(Request)}
SOUND = {"protocol": 1, "secret": "s" * 22, "id": "a", "game": 1, "position": 2, "rounds": 0, "after": 0, "member": 1}
SOUND |= {"name": "Ben", "move": "draw", "level": "beginner", "on": True, "seated": True, "rules": {}, "settings": {}}
SOUND |= {"title": "Sundays"}


@st.composite
def messages(draw, without=()):
    kind = draw(st.sampled_from([kind for kind in SHAPES if kind not in without]))
    fields = {name: SOUND.get(name) for name in SHAPES[kind]}
    return json.dumps(
        {"type": kind} | fields | draw(st.dictionaries(st.sampled_from([*fields, "x"]), VALUES, max_size=2))
    )


@fuzz
@given(TEXT | VALUES | st.lists(st.sampled_from(CARDS), max_size=4), st.sampled_from([*PRESETS.values()]) | VALUES)
def test_cards(typed, rules):
    with refused_clearly():
        cards = read_cards(typed)
        assert read_cards(" ".join(card.face for card in cards)) == cards
    with refused_clearly():
        assert Card(typed) in CARDS
    with refused_clearly():
        assert 2 <= score(typed, rules).value <= 32


@fuzz
@given(TEXT | VALUES, st.sampled_from(RECORDS), st.integers(2, 8))
def test_moves(typed, record, length):
    with refused_clearly():
        assert Move(str(Move(typed)).upper()) is Move(typed)
    game = Game.from_record(record | {"log": record["log"][:length]}, seed=1)
    before, legal = game.record(), game.view(game.turn).legal_moves
    with refused_clearly(IllegalMove):
        game.play(typed)
        assert Move(typed) in legal
        return
    assert game.record() == before


@fuzz
@given(st.sampled_from(RECORDS), st.data())
def test_records(sound, data):
    record = json.loads(json.dumps(sound))
    part = data.draw(st.sampled_from([record, record["rules"], record["players"], record["log"]]))
    place = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
    if data.draw(st.booleans()):
        part[place] = data.draw(VALUES | st.sampled_from(sound["log"]))
    else:
        del part[place]
    with refused_clearly(BadRecord):
        written = Game.from_record(record, seed=1).record()
        assert Game.from_record(written).record() == written


@fuzz
@given(spliced([record_text(record) for record in RECORDS]))
def test_record_files(tmp_path, data):
    (tmp_path / "game.json").write_bytes(data)
    with refused_clearly():
        assert Game.from_record(read_record(tmp_path / "game.json")).players


@fuzz
@given(spliced([*map(rules_text, PRESETS.values()), 'preset = "widow"\nlives = 5\n']), KEYS, VALUES)
def test_rules_files(tmp_path, data, key, value):
    for each in (data, f"{key} = {json.dumps(value)}".encode(errors="replace")):
        (tmp_path / "house.toml").write_bytes(each)
        with refused_clearly():
            rules = read_rules(str(tmp_path / "house.toml"))
            assert Rules.from_dict(rules.to_dict()) == rules


@fuzz
@given(VALUES, KEYS)
def test_any_value_in_any_public_argument(value, key):
    game = Game(Rules(), ["Ann", "Bo"], seed=1)
    for call in (
        lambda: game.view(value),
        lambda: Game(value, ["Ann", "Bo"]),
        lambda: Game(Rules(), value),
        lambda: Game(Rules(), ["Ann", value]),
        lambda: Game(Rules(), ["Ann", "Bo"], value),
        lambda: Game.from_record(value),
        lambda: Game.from_view(value),
        lambda: Game.from_view(game.view(0), value),
        lambda: observe(value),
        lambda: move_for(game.view(game.turn), value),
        lambda: Rules.preset(value),
        lambda: Rules.preset("draw", **{key: value}),
        lambda: Rules.from_dict(value),
        lambda: Rules.from_dict(Rules().to_dict() | {key: value}),
    ):
        with refused_clearly():
            assert call() is not None


@fuzz
@given(pieced("run:", "expert:", "greedy", "bot", ".py", ".js", ":", "play", "/", "~", "'"))
def test_the_names_of_bots(tmp_path, monkeypatch, text):
    """Reading a name starts nothing."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").touch()
    with refused_clearly():
        assert all(entrant.short_name is not None for entrant in read_field((text,)).entrants)


@fuzz
@given(pieced("dame", "as", "roi", "vrouw", "de", "l'", "cœur", "harten", "picas", "V", "R", "♥", "10", " "), st.data())
def test_cards_in_every_language(typed, data):
    language = language_for(data.draw(st.sampled_from(sorted(codes()))))
    with refused_clearly():
        assert set(read_cards(typed, language)) <= set(CARDS)


@fuzz
@given(pieced("http://", "https://", "host", ":3131", "/t/", "abcdefgh23456789", "#claim=", "%", "[", ")", "."))
def test_links(text):
    with refused_clearly():
        assert read_link(text)[0].startswith("ws")


@fuzz
@given(pieced("Ann", "\u200d", "\u3164", "\u0301", "🇩🇪", "\U0001f3f4", "\U000e0067", " "))
def test_names(typed):
    with refused_clearly():
        name = clean_name(typed)
        assert clean_name(name) == name and look_of(name) == look_of(typed)


def test_likely_slips_are_named():
    game = Game(Rules(), ["Ann", "Bo"], seed=1)
    with pytest.raises(ValueError, match="'Bo' has seat 1"):
        game.view("Bo")
    with pytest.raises(ValueError, match=r"Rules.preset\('widow'\)"):
        score("AH 3H KS", "widow")
    assert type(game.view(np.int64(1)).seat) is int


def test_rules_read_before_do_not_let_a_wrong_type_through():
    assert Rules.from_dict(Rules(lives=1).to_dict()).lives == 1
    with pytest.raises(ValueError, match="lives must be"):
        Rules.from_dict(Rules().to_dict() | {"lives": True})


@fuzz
@given(messages().map(str.encode) | spliced([json.dumps({"type": kind} | SOUND) for kind in SHAPES]))
def test_messages(data):
    for reader in (lambda data: read(data, Request), read_hello):
        with refused_clearly(Refused):
            request = reader(data)
            assert reader(encode(request)) == request


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzzed"), 0.01) as server:
        yield server


@settings(fuzz, max_examples=fuzz.max_examples // 3)
@given(
    st.booleans(),
    st.lists(messages(without=["delete"]), min_size=3, max_size=8),
    st.dictionaries(KEYS, VALUES, max_size=1),
    VALUES,
)
def test_a_table_outlives_any_messages(server, start, texts, options, value):
    ann = server.new_table(bots=["beginner"], start=start)
    for text in texts:
        ann.socket.send(text)
    ann.settle()
    ann.connect()
    for changes in ({"rules": options}, {"settings": options}, {"name": value}, {"bots": value}):
        assert server.http("/api/tables", SOUND | changes)[0] in (201, 400)
    server.hang_up()
    assert server.log.read_text() == ""


@settings(fuzz, max_examples=fuzz.max_examples // 3)
@given(st.sampled_from(get_args(player.Request)), st.data())
def test_a_request_about_a_player_is_answered_or_refused(server, shape, data):
    sound = {"id": 1, "right": True, "date": "2026-01-01", "key": "k" * 32}
    held = st.lists(st.fixed_dictionaries({"kind": st.just("table"), "id": TEXT, "secret": st.just("s" * 22)}))
    fields = data.draw(st.dictionaries(st.sampled_from(shape.__struct_fields__ or ["x"]), VALUES | held, max_size=2))
    status, _ = Device(server).http("/api/me", {"type": shape.__struct_config__.tag} | sound | fields)
    assert (status in (200, 400, 413, 429), server.log.read_text()) == (True, "")
