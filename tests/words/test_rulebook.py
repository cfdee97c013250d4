import pytest

from harness.games import values_of
from thirtyone import Rules
from thirtyone.engine.rules import OPTIONS, PRESETS
from thirtyone.protocol.wire import encode
from thirtyone.words.rulebook import explain_rules, nearest_preset, title, warnings


@pytest.mark.parametrize("exchange", ["pile", "widow"])
@pytest.mark.parametrize("name", OPTIONS)
def test_each_value_reads_differently_unless_it_has_no_effect(name, exchange):
    values = values_of(OPTIONS[name])[:31]
    books = {encode(explain_rules(Rules(exchange=exchange).replace(**{name: value}))) for value in values}
    assert len(books) == (len(values) if OPTIONS[name].exchange in (None, exchange) else 1)


def test_titles():
    assert [str(title(rules)) for rules in PRESETS.values()] == ["Draw", "Widow", "Schwimmen"]
    assert str(title(Rules.preset("widow", throw_back=False))) == "Widow"
    assert str(title(Rules.preset("widow", lives=5))) == "Widow with house rules"
    assert nearest_preset(Rules.preset("schwimmen", lives=5)) == ("schwimmen", ["lives"])


def test_presets_need_no_warning():
    assert not any(warnings(rules, players) for rules in PRESETS.values() for players in range(2, 10))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"deck": 32}, "only four cards"),
        ({"knock_minimum": 30}, "rounds will be long"),
        ({"lap_limit": 1, "first_lap_knock": False}, "nobody can ever knock"),
        ({"lives": 20}, "very long game"),
    ],
)
def test_warnings(changes, words):
    [warning] = warnings(Rules(**changes), 9)
    assert words in str(warning)
