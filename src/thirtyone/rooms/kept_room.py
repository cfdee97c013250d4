"""The base class of score sheets and evenings, which their keepers change and every guest sees whole."""

from abc import abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from thirtyone.evening.evening import Evening
from thirtyone.language import Phrase, tr
from thirtyone.protocol.common import Delete, Message
from thirtyone.protocol.evening import EveningFrame
from thirtyone.protocol.sheet import AskKey, DropKeepers, KeyFrame, SheetFrame
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.room import Room
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import grants
from thirtyone.storage.grants import Grant

Kept = TypeVar("Kept", Sheet, Evening)

RECEIPTS = 32


class KeptRoom(Room[Kept], Generic[Kept]):
    dead_link = tr("That link has been used or replaced: ask whoever keeps the score for a new one")
    stale: ClassVar[Phrase]
    _frame: SheetFrame | EveningFrame  # the part that all guests share

    def has_place(self, player: int | None) -> bool:
        return player in self.value.keepers

    def _merged(self, old: int, new: int) -> Kept:
        return self.value._replace(keepers=tuple({new if each == old else each: None for each in self.value.keepers}))

    async def _redeem(self, guest: Guest, grant: Grant) -> None:
        if self.has_place(guest.player):
            return
        keepers = tuple(dict.fromkeys((*self.value.keepers, await self._register(guest))))
        await self.commit(self.value._replace(keepers=keepers), lambda db: grants.use(db, grant))
        if len(keepers) > 1:
            self.announce(tr("Another device can now keep this score too."), guest)
        await self.identify_again(guest)

    async def _act(self, guest: Guest, request: Any) -> None:
        if isinstance(request, AskKey):
            guest.replies.append(KeyFrame(await self.storage.write(grants.issue, guest.player, self.value.id)))
        elif isinstance(request, DropKeepers):
            if await self.drop_keepers(but=1):
                self.announce(tr("Only the first keeper can change this score now."))
        elif isinstance(request, Delete):
            await self.delete()
        else:
            await self._change(guest, request)

    async def drop_keepers(self, but: int) -> bool:
        """Revoke the links, and all but the first few keepers. Return whether there were more."""
        value = self.value
        await self.commit(value._replace(keepers=value.keepers[:but]), lambda db: grants.revoke_room(db, value.id))
        return len(value.keepers) > but

    async def _change(self, guest: Guest, request: Any) -> None:
        """Make a change once, however often it is sent."""
        value: Kept = self.value
        ago = value.position - request.position
        if ago <= 0 or request.id not in value.receipts[-ago:]:
            if ago and not self._holds_anyway(request):
                raise Refused("stale", self.stale)
            receipts = (*value.receipts, request.id)[-RECEIPTS:]
            await self.commit(self._applied(request)._replace(position=value.position + 1, receipts=receipts))
        guest.acknowledged = request.id
        guest.state_due = True

    def _holds_anyway(self, request: Any) -> bool:
        """Return whether a change means the same whatever else has changed since it was made."""
        return False

    @abstractmethod
    def _applied(self, request: Any) -> Kept:
        """Return the room's value after a change."""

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
