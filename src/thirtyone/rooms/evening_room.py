"""An open tournament evening. It takes its sheets' locks while it holds its own, and never the other way round."""

from collections.abc import Awaitable, Callable, Sequence
from random import Random
from sqlite3 import Connection
from typing import Any

from thirtyone.evening.changes import changed
from thirtyone.evening.evening import Evening, SheetState
from thirtyone.evening.frames import frame_evening
from thirtyone.language import tr
from thirtyone.protocol.evening import AnyChange, AskSheets, Request, SetResult, SheetKey, SheetsFrame
from thirtyone.protocol.player import RoomKind
from thirtyone.protocol.sheet import Setup
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.kept_room import KeptRoom
from thirtyone.rooms.room import Room
from thirtyone.rooms.sheet_room import SheetRoom
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import changes, deleting, evenings, grants
from thirtyone.storage.interface import Storage

ChangeEach = Callable[[Sequence[tuple[RoomKind, str]], Callable[[Room[Any]], Awaitable[None]]], Awaitable[list[str]]]


class EveningRoom(KeptRoom[Evening]):
    """A sheet's result is stored only with the sheet, so no kill can leave the two at odds."""

    requests = Request
    deleted = tr("This tournament has been deleted")
    dead_link = tr("That link has been used or replaced: ask the organiser for a new one")
    stale = tr("The tournament has changed meanwhile, so that was not entered")

    def __init__(
        self,
        evening: Evening,
        sheets: dict[str | None, SheetState],
        storage: Storage,
        change_each: ChangeEach,
        seed: int | None,
    ) -> None:
        super().__init__(evening, storage)
        self._sheets, self._change_each, self._rng = sheets, change_each, Random(seed)
        self._frame = frame_evening(evening, sheets)
        self._aligned: object = None  # the people and the seats with which the sheets are known to agree

    def follow(self, sheet: Sheet) -> None:
        """Take up a change to one of the evening's sheets."""
        if self._sheets.get(sheet.id) != (state := evenings.state_of(sheet)):
            self._sheets[sheet.id] = state
            self._changed(self.value)
            self.notify()

    async def _welcome(self, guest: Guest) -> None:
        await self._align_sheets()

    async def _act(self, guest: Guest, request: Any) -> None:
        if isinstance(request, AskSheets):
            await self._give_sheets(guest, request.table)
        else:
            await super()._act(guest, request)
            await self._align_sheets()

    def _holds_anyway(self, request: AnyChange) -> bool:
        # Two organisers enter different tables at the same time.
        return isinstance(request, SetResult) and request.seen is not None

    def _applied(self, request: AnyChange) -> Evening:
        return changed(self.value, request, self._sheets, self._rng)

    def _changed(self, before: Evening) -> None:
        self._frame = frame_evening(self.value, self._sheets)
        self.send_everything_again()

    async def _give_sheets(self, guest: Guest, only: int | None) -> None:
        evening, stage = self.value, len(self.value.stages) - 1
        evening.table(stage, only or 0)
        numbers = range(len(evening.stages[stage].tables)) if only is None else [only]
        rules = evening.plan.rules | ({"preset": evening.preset} if evening.preset else {})
        new: list[Sheet] = []
        keys: list[SheetKey] = []
        for number in numbers:
            if (table := evening.table(stage, number)).sheet not in self._sheets:
                sheet = Sheet.new(Setup(evening.names_at(table), rules))._replace(evening=evening.id, table=number + 1)
                evening = evening.with_table(stage, number, sheet=sheet.id)
                new.append(sheet)

        def store(db: Connection) -> None:
            changes.save(db, [changes.Change(None, sheet) for sheet in new])
            ids = {number: str(evening.table(stage, number).sheet) for number in numbers}
            keys[:] = [SheetKey(number, sheet, grants.issue(db, guest.player, sheet)) for number, sheet in ids.items()]

        await self.commit(evening, store)
        self._sheets.update({sheet.id: SheetState() for sheet in new})
        guest.replies.append(SheetsFrame(stage, keys))

    async def _align_sheets(self) -> None:
        """Bring the sheets up to date with the draws and the names. After a kill, the next visit does it."""
        evening = self.value
        seats = [[table.people for table in stage.tables] for stage in evening.stages]
        if self._end or self._aligned == (evening.people, seats):
            return
        tables = {table.sheet: (table, stage) for stage in evening.stages for table in stage.tables}

        async def align(room: Room[Any]) -> None:
            assert isinstance(room, SheetRoom)
            if room.value.id not in tables:
                return await room.delete()
            table, stage = tables[room.value.id]
            await room.commit(room.value.with_names(evening.names_at(table)))
            # Once the evening has moved on, only its organiser can change a result.
            is_past = stage is not evening.stages[-1]
            if is_past and (room.value.keepers or await self.storage.read(grants.any_for, room.value.id)):
                await room.drop_keepers(but=0)
            return None

        await self._change_each([("sheet", each) for each in self._sheets if each], align)
        self._sheets = {sheet: state for sheet, state in self._sheets.items() if sheet in tables}
        self._aligned = evening.people, seats

    async def delete(self) -> None:
        sheets = await self.storage.read(evenings.sheet_ids, self.value.id)
        for damaged in await self._change_each([("sheet", each) for each in sheets], Room.delete):
            await self.storage.write(deleting.delete_room, damaged)
        await super().delete()
