import pytest

from thirtyone import Rules
from thirtyone.protocol.identity import tidy_path
from thirtyone.protocol.names import clean_name, look_of
from thirtyone.protocol.wire import Refused
from thirtyone.table.table import BROWSER, Table
from thirtyone.terminal.connection import read_link

FAMILY = "👨\u200d👩\u200d👧"
ENGLAND, WALES = ("🏴" + "".join(chr(0xE0000 + ord(c)) for c in code) + "\U000e007f" for code in ("gbeng", "gbwls"))
CODE = "abcdefgh23456789"


def table_with(*names):
    table = Table.new(BROWSER, Rules())
    for name in names:
        table = table.add_person(name)
    return table


@pytest.mark.parametrize(
    "twin",
    [
        "Ann\u200d",
        "A\u200cnn",
        "\u3164Ann",
        "Ann\ufe0f",
        "Ann\u2800",
        "Ａｎｎ",
        "\u0410nn",
        "\u0391NN",
        "𝐀𝐧𝐧",
        "An\u034fn",
    ],
)
def test_a_name_that_looks_taken_is_taken(twin):
    with pytest.raises(Refused, match="already called"):
        table_with("Ann", twin)
    with pytest.raises(Refused, match="already called"):
        table_with("Ann", "Bo").rename(1, twin)


@pytest.mark.parametrize("blank", ["\u3164", "\u115f\u1160", "\u2800", "\uffa0 \u200d", "\ufe0f"])
def test_a_name_that_cannot_be_seen_is_no_name(blank):
    with pytest.raises(Refused, match="at least one letter"):
        clean_name(blank)


@pytest.mark.parametrize("name", [FAMILY, "علی\u200cرضا", "🇩🇪 Opa", "❤\ufe0f", "1\ufe0f\u20e3", ENGLAND, "Вера"])
def test_what_shapes_a_name_stays(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("pair", [("Ann", "Änn"), (ENGLAND, WALES), ("Вера", "Vera"), ("Ann", "Ann 2")])
def test_names_that_look_different_are(pair):
    assert look_of(pair[0]) != look_of(pair[1])


@pytest.mark.parametrize("name", ["You", "you\u200d", "Du", "Y\u043eu"])
def test_nobody_is_called_what_the_reader_is(name):
    with pytest.raises(Refused, match="calls each reader"):
        table_with(name)
    with pytest.raises(Refused, match="calls each reader"):
        table_with("Ann").rename(0, name)


def test_stored_names_that_would_now_be_refused_still_play():
    table = table_with("a", "b", "c", "d")
    for member, name in enumerate(stored := ("You", "Ann", "Ann\u200d", "\u3164")):
        table = table.with_member(member, name=name)
    assert table.start().game.players == stored


@pytest.mark.parametrize("end", ["", ".", ")", ").", " ", "/", "%20", ">", "!", " see you there"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_pasted_link_finds_its_table(end, case):
    assert read_link(case(f"http://host:3131/t/{CODE}{end}"))[0].lower() == f"ws://host:3131/api/tables/{CODE}/socket"
    assert tidy_path(case(f"/t/{CODE[:5]} {CODE[5:]}{end}")) == f"/t/{CODE}"


def test_a_pasted_claim_loses_the_end_of_its_sentence():
    assert read_link(f"(http://host/t/{CODE}#claim={'a' * 32}).")[1] == "a" * 32
