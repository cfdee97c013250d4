"""Runs a score sheet that is in use: its keeper changes it, and every guest is told."""

from msgspec.structs import replace

from thirtyone.language import tr
from thirtyone.protocol.common import Delete, Message
from thirtyone.protocol.sheet import AnyChange, AskKey, KeyFrame, Request
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.room import Room
from thirtyone.scoresheet.frames import changed, frame_sheet, preview
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.holdings import make_spare_key
from thirtyone.storage.interface import Storage


class SheetRoom(Room[Sheet]):
    requests = Request
    kind = "sheet"
    deleted = tr("This score sheet has been deleted")

    def __init__(self, sheet: Sheet, storage: Storage) -> None:
        super().__init__(sheet, storage)
        self._frame = frame_sheet(sheet)

    def honours(self, secret: str | None) -> bool:
        return secret == self.value.secret

    def announce_device(self, guest: Guest) -> None:
        self.announce(tr("Another device can now keep this score too."))

    async def _act(self, guest: Guest, request: AnyChange | AskKey | Delete) -> None:
        if not self.honours(guest.secret):
            raise Refused("host_only", tr("Only the device that keeps the score can change it"))
        if isinstance(request, AskKey):
            sheet = self.value
            key = await self.storage.write(lambda store: store.update(make_spare_key, sheet.id, sheet.secret))
            guest.replies.append(KeyFrame(key))
        elif isinstance(request, Delete):
            async with self.writer:
                await self._delete()
        else:
            await self._change(guest, request)

    async def _change(self, guest: Guest, request: AnyChange) -> None:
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
        if guest.dismissal or not (guest.state_due or guest.news):
            return None
        guest.state_due, keeper = False, self.honours(guest.secret)
        return replace(
            self._frame,
            site=guest.site,
            keeper=keeper,
            made=guest.acknowledged,
            by_cookie=guest.by_cookie,
            news=guest.take_news(),
        )
