"""An open score sheet."""

from collections.abc import Callable

from thirtyone.language import tr
from thirtyone.protocol.sheet import AnyChange, Request
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.kept_room import KeptRoom
from thirtyone.scoresheet.frames import changed, frame_sheet, preview
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.interface import Storage


class SheetRoom(KeptRoom[Sheet]):
    """Calls `saved` after each change."""

    requests = Request
    deleted = tr("This score sheet has been deleted")
    stale = tr("The sheet has changed meanwhile, so that was not entered")

    def __init__(self, sheet: Sheet, storage: Storage, saved: Callable[[Sheet], None]) -> None:
        super().__init__(sheet, storage)
        self._frame, self._saved = frame_sheet(sheet), saved

    async def _change(self, guest: Guest, request: AnyChange) -> None:
        if not request.preview:
            await super()._change(guest, request)
        elif request.position == self.value.position:
            guest.replies.append(preview(self.value, request))
        else:
            raise Refused("stale", self.stale)

    def _applied(self, request: AnyChange) -> Sheet:
        return changed(self.value, request)

    def _changed(self, before: Sheet) -> None:
        self._frame = frame_sheet(self.value)
        self.send_everything_again()
        self._saved(self.value)
