from collections.abc import Mapping
from pathlib import Path

import pytest

from harness.games import values_of
from thirtyone import Rules
from thirtyone.engine.errors import quote
from thirtyone.engine.rules import OPTIONS, PRESETS

MANUAL = Path(__file__).parents[2] / "docs" / "rules.md"


def test_every_value_of_every_option_reads_from_its_text():
    for name, option in OPTIONS.items():
        for value in values_of(option)[:40]:
            read = getattr(Rules.preset("draw", **{name: str(value)}), name)
            assert (read, type(read)) == (value, type(value))


def test_options_are_read_as_people_type_them():
    typed = {"preset": " Widow", "Best-Suit": "yes", "three of a kind": "30½", "ties": "High Card"}
    assert Rules.from_dict(typed) == Rules.preset("widow", best_suit=True, three_of_a_kind=30.5, ties="high_card")


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_rules_are_written_with_every_option(rules):
    assert list(rules.to_dict()) == list(OPTIONS)
    assert Rules.from_dict(rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "window"}, "'window'.*widow"),
        ({"preset": 7}, "7.*draw.*widow.*schwimmen"),
        ({"livs": 2}, "'livs'.*lives"),
        ({"lives": 0}, "lives.*1.*20.*0"),
        ({"lives": 21}, "lives.*1.*20.*21"),
        ({"lives": 2.5}, "lives.*1.*20.*2.5"),
        ({"lives": True}, "lives.*1.*20.*True"),
        ({"lives": [3]}, f"lives.*1.*20.*{quote([])}"),
        ({"lives": 10**5000}, f"lives.*1.*20.*{quote(2**200)}"),
        ({"knock_minimum": "-1"}, "knock_minimum.*0.*30.*'-1'"),
        ({"deck": 40}, "deck.*52.*32.*40"),
        ({"three_of_a_kind": False}, "three_of_a_kind.*0.*30.*30.5.*False"),
        ({"best_suit": "maybe"}, "best_suit.*true.*false.*'maybe'"),
        ({"ties": None}, "ties.*high_card.*all_lose.*None"),
        ({"lap_limit": 1, "lap-limit": 2}, "'lap_limit'"),
        ("widow", "'widow'"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Rules.from_dict(options)


def test_the_constructor_checks_too_and_rules_cannot_be_changed():
    with pytest.raises(ValueError, match="lap_limit"):
        Rules(lap_limit=1001)
    with pytest.raises(AttributeError):
        PRESETS["draw"].lives = 5


def manual_row(option):
    if isinstance(option.values, range):
        values = f"{option.values[0]} to {option.values[-1]}"
    else:
        choices = option.values if isinstance(option.values, Mapping) else (True, False)
        values = ", ".join(f"`{choice}`".lower() for choice in choices)
    presets = [str(getattr(rules, option.name)).lower() for rules in PRESETS.values()]
    only = f" With a {option.exchange} only." if option.exchange else ""
    return "| " + " | ".join([f"`{option.name}`", values, *presets, str(option.help) + only]) + " |"


def test_the_manual_lists_the_options_as_they_are_declared():
    section = MANUAL.read_text(encoding="utf-8").split("\n## House rules\n")[1].split("\n## ")[0]
    header, _, *rows = [line for line in section.splitlines() if line.startswith("|")]
    assert header == f"| Option | Values | {' | '.join(f'`{name}`' for name in PRESETS)} | Meaning |"
    assert rows == [manual_row(option) for option in OPTIONS.values()]
