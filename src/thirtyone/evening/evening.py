"""The `Evening` value: its people, and the tables of each draw with their results."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.language import tr
from thirtyone.protocol.evening import Plan, StageKind
from thirtyone.protocol.identity import new_id
from thirtyone.protocol.wire import Refused


class Person(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    left: bool = False


class SheetState(NamedTuple):
    """How far a table's sheet has come. It is stored only with the sheet."""

    rounds: int = 0
    places: tuple[int, ...] = ()


class EveningTable(Struct, frozen=True, omit_defaults=True):
    people: tuple[int, ...]
    typed: tuple[int, ...] = ()  # the places that the organiser entered
    sheet: str | None = None
    tie: int = 0  # which of a playoff's ties it is played for


class Stage(Struct, frozen=True):
    kind: StageKind
    tables: tuple[EveningTable, ...]

    @property
    def people(self) -> set[int]:
        return {person for table in self.tables for person in table.people}


Sheets = Mapping[str | None, SheetState]


def places_at(table: EveningTable, sheets: Sheets) -> tuple[int, ...]:
    return table.typed or sheets.get(table.sheet, SheetState()).places


def has_begun(table: EveningTable, sheets: Sheets) -> bool:
    return bool(table.typed or sheets.get(table.sheet, SheetState()).rounds)


class Evening(Struct, frozen=True):
    id: str
    board: str  # the id in the link that can only read
    plan: Plan
    preset: str | None = None  # the one that the rules were chosen from
    title: str | None = None
    keepers: tuple[int, ...] = ()  # the organisers' players, the earliest first
    people: tuple[Person, ...] = ()
    next_id: int = 0
    different: tuple[tuple[int, int], ...] = ()  # people who only look alike
    stages: tuple[Stage, ...] = ()
    position: int = 0  # how many changes there have been
    receipts: tuple[str, ...] = ()  # the ids of the latest of them

    @classmethod
    def new(cls) -> "Evening":
        return cls(new_id(), new_id(), Plan())

    @property
    def present(self) -> list[int]:
        return [person.id for person in self.people if not person.left]

    @property
    def rounds(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.kind == "round"]

    @property
    def typed_names(self) -> list[str]:
        return [person.name for person in self.people] + ([self.title] if self.title else [])

    def _replace(self, **changes: object) -> "Evening":
        """Named as on a `Sheet`, so that one room class serves both."""
        return replace(self, **changes)

    def person(self, person_id: int) -> Person:
        for person in self.people:
            if person.id == person_id:
                return person
        raise Refused("unknown", tr("That player is no longer on the list"))

    def has_sat(self, person_id: int) -> bool:
        return any(person_id in table.people for stage in self.stages for table in stage.tables)

    def names_at(self, table: EveningTable) -> tuple[str, ...]:
        return tuple(self.person(each).name for each in table.people)

    def with_person(self, person_id: int, **changes: object) -> "Evening":
        changed = replace(self.person(person_id), **changes)
        return replace(self, people=tuple(changed if each.id == person_id else each for each in self.people))

    def table(self, stage: int, number: int) -> EveningTable:
        if not (0 <= stage < len(self.stages) and number < len(self.stages[stage].tables)):
            raise Refused("unknown", "There is no such table")
        return self.stages[stage].tables[number]

    def with_table(self, stage: int, number: int, **changes: object) -> "Evening":
        changed, stages = replace(self.table(stage, number), **changes), list(self.stages)
        tables = tuple(changed if at == number else each for at, each in enumerate(stages[stage].tables))
        stages[stage] = replace(stages[stage], tables=tables)
        return replace(self, stages=tuple(stages))
