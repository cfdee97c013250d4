import re
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import pytest

import thirtyone
from harness.checks import SHEET_ROUTES, api_routes
from thirtyone.protocol import advice, calls, coach, common, names, player, table
from thirtyone.protocol.calls import Catalogue, NewTable
from thirtyone.rooms.limits import Limits
from thirtyone.table import roster

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


def section(title):
    return re.search(rf"^#+ {re.escape(title)}\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL)[1]


def row(first):
    return re.search(rf"^\| `{re.escape(first)}` \|.*", PAGE, re.MULTILINE)[0]


def missing(wanted, text):
    return [name for name in wanted if f"`{name}`" not in text]


@pytest.mark.parametrize("message", get_args(table.Request | player.Request))
def test_each_request_and_its_fields(message):
    assert not missing(message.__struct_fields__, row(message.__struct_config__.tag))


@pytest.mark.parametrize("frame", get_args(table.Frame))
def test_each_frame_and_its_fields(frame):
    assert not missing(frame.__struct_fields__, section(f"`{frame.__struct_config__.tag}`"))


TABLE_PARTS = [
    common.HandValue,
    table.DescribedEvent,
    common.Showdown,
    table.TableMember,
    common.Rulebook,
    table.Settings,
    *(table.SeatAsk, table.GameResult, table.Reaction),
    *(calls.League, calls.LeagueRow, calls.LeagueGame, calls.ReplayedRound, calls.Moment),
]
COACH_PARTS = [advice.Advice, advice.Choice, coach.Review, coach.Point, coach.Puzzle]
GUIDE_PARTS = [table.Guide, table.Page, table.Tip]


@pytest.mark.parametrize("part", TABLE_PARTS + COACH_PARTS + GUIDE_PARTS)
def test_each_part_and_its_fields(part):
    assert not missing(part.__struct_fields__, row(part.__name__))


def test_the_version_and_the_routes():
    assert f"version {common.PROTOCOL}" in PAGE
    assert not missing([*NewTable.__struct_fields__, *Catalogue.__struct_fields__], section("HTTP"))
    for path in api_routes():
        assert f" {path}`" in section("HTTP") or re.match(SHEET_ROUTES, path)


def test_each_refusal():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(thirtyone.__file__).parent.rglob("*.py"))
    assert not missing(re.findall(r'Refused(?:Frame)?\(\s*"(\w+)"', source), section("Refusals"))


def test_each_limit_and_its_value():
    for name, value in (asdict(Limits()) | {"MAX_NAME": names.MAX_NAME, "MAX_MEMBERS": roster.MAX_MEMBERS}).items():
        assert f"| {value:,g} |" in row(name)
