"""Runs a score sheet that is in use: its keeper changes it, and every guest is told."""

from msgspec.structs import replace

from thirtyone.language import tr
from thirtyone.protocol.common import Message
from thirtyone.protocol.sheet import AnyChange, Request
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.room import Room
from thirtyone.scoresheet.frames import changed, frame_sheet, preview
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.interface import Storage


class SheetRoom(Room[Sheet]):
    requests = Request

    def __init__(self, sheet: Sheet, storage: Storage) -> None:
        super().__init__(sheet, storage)
        self._frame = frame_sheet(sheet)

    async def _act(self, guest: Guest, request: AnyChange) -> None:
        if guest.secret != self.value.secret:
            raise Refused("host_only", tr("Only the device that keeps the score can change it"))
        async with self.writer:
            sheet = self.value
            if request.preview or not sheet.has_made(request.position, request.id):
                if request.position != sheet.position:
                    raise Refused("stale", tr("The sheet has changed meanwhile, so that was not entered"))
                if request.preview:
                    guest.replies.append(preview(sheet, request))
                    return
                await self.commit(changed(sheet, request).with_receipt(request.id))
        guest.acknowledged = request.id
        guest.state_due = True

    def _changed(self, before: Sheet) -> None:
        self._frame = frame_sheet(self.value)
        for guest in self.guests:
            guest.state_due = True

    def _next_frame(self, guest: Guest) -> Message | None:
        if not guest.state_due:
            return None
        guest.state_due = False
        keeper = guest.secret == self.value.secret
        return replace(self._frame, site=guest.site, keeper=keeper, made=guest.acknowledged)
