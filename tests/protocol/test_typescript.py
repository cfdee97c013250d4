"""The browser's declarations are current, and say what is really sent in each direction."""

from typing import Literal

import msgspec
import pytest
from msgspec import UNSET, Struct, UnsetType

from thirtyone import Game, Rules
from thirtyone.protocol.calls import GameRecord
from thirtyone.protocol.table import DescribedEvent
from thirtyone.protocol.wire import encode, read
from tools.typescript import TARGET, declarations


class Volume(Struct):
    """Says how loud."""

    level: int = 3  # from 0 to 10


class Turn(Struct, tag="turn"):
    volume: Volume
    seats: tuple[int | None, ...] = ()


class Report(Struct):
    volume: Volume
    wins: dict[Literal["a", "b"], float] = {}
    span: tuple[int, int] | UnsetType = UNSET


class Terse(Struct, omit_defaults=True):
    note: str = ""


def declared(name, **roots):
    text = declarations(**{"sent": {}, "received": {}} | roots)
    return " ".join(text.partition(f"export type {name} = ")[2].partition("\n\n")[0].split())


def test_the_declarations_are_current():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "run `make types`"


def test_a_default_is_optional_only_for_the_client_that_sends_it():
    assert declared("Turn", sent={"Out": Turn}) == '{ type: "turn"; volume: Volume; seats?: (number | null)[]; };'
    assert declared("Turn", received={"In": Turn}) == '{ type: "turn"; volume: Volume; seats: (number | null)[]; };'


def test_what_the_server_may_omit_is_optional():
    roots = {"In": Report | Terse}
    assert declared("Terse", received=roots) == "{ note?: string; };"
    assert 'wins: Partial<Record<"a" | "b", number>>; span?: [number, number];' in declared("Report", received=roots)


def test_a_struct_that_travels_both_ways_is_declared_for_each():
    roots = {"sent": {"Out": Turn}, "received": {"In": Report}}
    assert declared("Volume", **roots) == "{ /** from 0 to 10 */ level: number; };"
    assert declared("VolumeInput", **roots) == "{ /** from 0 to 10 */ level?: number; };"
    assert "volume: VolumeInput;" in declared("Turn", **roots)
    assert "/** Says how loud. */\nexport type Volume =" in declarations(**roots)


def test_what_cannot_be_declared_is_an_error():
    with pytest.raises(TypeError, match="no TypeScript"):
        declarations({"Out": bytes}, {})
    with pytest.raises(TypeError, match="two structs are named Volume"):
        declarations({"Out": Volume | msgspec.defstruct("Volume", [])}, {})


def test_a_kind_of_event_from_a_later_version_can_still_be_decoded():
    event = {"kind": "juggle", "seat": None, "laid": [], "taken": [], "text": ""}
    assert read(encode(event), DescribedEvent).kind == "juggle"
    assert '"knock"' in declared("DescribedEvent", received={"In": DescribedEvent})


def test_a_record_has_the_fields_that_the_page_reads():
    record = msgspec.convert(Game(Rules(), ["Ann", "Bo"], seed=0).record(), GameRecord)
    assert (record.players, record.rules["exchange"]) == (["Ann", "Bo"], "pile")
