import pytest

from harness import phrases
from harness.games import NAMES, values_of
from thirtyone import Game, Rules
from thirtyone.engine.rules import OPTIONS, PRESETS
from thirtyone.language import Spelled
from thirtyone.protocol.wire import encode
from thirtyone.words.rulebook import explain_rules, nearest_preset, title, warnings


@pytest.mark.parametrize("exchange", ["pile", "widow"])
@pytest.mark.parametrize("name", OPTIONS)
def test_each_value_reads_differently_unless_it_has_no_effect(name, exchange):
    values = values_of(OPTIONS[name])[:31]
    books = {encode(explain_rules(Rules(exchange=exchange).replace(**{name: value}))) for value in values}
    assert len(books) == (len(values) if OPTIONS[name].exchange in (None, exchange) else 1)


def test_titles():
    assert [str(title(rules)) for rules in PRESETS.values()] == [name.capitalize() for name in PRESETS]
    assert str(title(Rules.preset("widow", throw_back=False))) == "Widow"
    assert phrases.values_of(title(Rules.preset("widow", lives=5))) == {"game": title(PRESETS["widow"])}
    assert nearest_preset(Rules.preset("schwimmen", lives=5)) == ("schwimmen", ["lives"])


def test_of_the_presets_only_nine_seat_schwimmen_needs_a_warning():
    warned = [
        (name, players) for name, rules in PRESETS.items() for players in range(2, 10) if warnings(rules, players)
    ]
    assert warned == [("schwimmen", 9)]


@pytest.mark.parametrize("players", [8, 9])
@pytest.mark.parametrize("deck", [32, 52])
@pytest.mark.parametrize("rule", [{}, {"all_pass": "new_widow"}, {"low_widow": "replace"}])
def test_a_rule_that_needs_a_new_widow_is_warned_of_when_the_stock_has_none(rule, deck, players):
    rules = Rules.preset("widow", deck=deck, **rule)
    stock = Game(rules, NAMES[:players], seed=1).view(None).stock_size
    assert bool(warnings(rules, players)) == (bool(rule) and stock < 3)


@pytest.mark.parametrize(
    ("changes", "values"),
    [
        ({"deck": 32}, {"players": Spelled(9), "deck": 32, "stock": Spelled(4)}),
        ({"knock_minimum": 30}, {"value": 30}),
        ({"lap_limit": 1, "first_lap_knock": False}, {}),
        ({"lives": 20}, {"number": 20}),
    ],
)
def test_warnings(changes, values):
    [warning] = warnings(Rules(**changes), 9)
    assert phrases.values_of(warning) == values
