"""An open score sheet: its keepers change it, and every guest sees the change."""

from msgspec.structs import replace

from thirtyone.language import tr
from thirtyone.protocol.common import Delete, Message
from thirtyone.protocol.sheet import AnyChange, AskKey, DropKeepers, KeyFrame, Request
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.room import Room
from thirtyone.scoresheet.frames import changed, frame_sheet, preview
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import grants
from thirtyone.storage.grants import Grant
from thirtyone.storage.interface import Storage


class SheetRoom(Room[Sheet]):
    requests = Request
    deleted = tr("This score sheet has been deleted")
    dead_link = tr("That link has been used or replaced: ask whoever keeps the score for a new one")

    def __init__(self, sheet: Sheet, storage: Storage) -> None:
        super().__init__(sheet, storage)
        self._frame = frame_sheet(sheet)

    def has_place(self, player: int | None) -> bool:
        return player in self.value.keepers

    def _merged(self, old: int, new: int) -> Sheet:
        return self.value._replace(keepers=tuple({new if each == old else each: None for each in self.value.keepers}))

    async def _redeem(self, guest: Guest, grant: Grant) -> None:
        if self.has_place(guest.player):
            return
        sheet = self.value.with_keeper(await self._register(guest))
        await self.commit(sheet, lambda db: grants.use(db, grant))
        if len(sheet.keepers) > 1:
            self.announce(tr("Another device can now keep this score too."), guest)
        await self.identify_again(guest)

    async def _act(self, guest: Guest, request: AnyChange | AskKey | DropKeepers | Delete) -> None:
        if isinstance(request, AskKey):
            guest.replies.append(KeyFrame(await self.storage.write(grants.issue, guest.player, self.value.id)))
        elif isinstance(request, DropKeepers):
            sheet = self.value
            await self.commit(sheet._replace(keepers=sheet.keepers[:1]), lambda db: grants.revoke_room(db, sheet.id))
            if sheet.keepers[1:]:
                self.announce(tr("Only the first keeper can change this score now."))
        elif isinstance(request, Delete):
            await self.delete()
        else:
            await self._change(guest, request)

    async def _change(self, guest: Guest, request: AnyChange) -> None:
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

    async def identify_again(self, *arriving: Guest) -> None:
        await super().identify_again(*arriving)
        self.send_everything_again()

    def _next_frame(self, guest: Guest) -> Message | None:
        if guest.dismissal or not (guest.state_due or guest.news):
            return None
        guest.state_due, keeper = False, self.has_place(guest.player)
        return replace(
            self._frame,
            site=guest.site,
            keeper=keeper,
            other_keepers=len(self.value.keepers) - 1 if self.value.keepers[:1] == (guest.player,) else 0,
            made=guest.acknowledged,
            by_cookie=keeper and not guest.identity.by_secret,
            news=guest.take_news(),
        )
