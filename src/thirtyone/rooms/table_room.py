"""A table in use: its guests, and the one writer through which every change is stored and then told."""

import asyncio
import logging
import secrets
from collections.abc import Iterator

from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.rules import Rules
from thirtyone.engine.steps import TAKE, Move
from thirtyone.protocol import table as ask
from thirtyone.protocol.common import Hello, Message, Ping, Pong, RefusedFrame
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.table import ClaimFrame, TableFrame, TableMember
from thirtyone.protocol.views import frame_view, rulebook
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.clock import Autoplay
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.jobs import hint_for
from thirtyone.storage.batch_writer import Scribe
from thirtyone.storage.database import StorageError
from thirtyone.storage.store import Change
from thirtyone.table import changes
from thirtyone.table.fallback import play_out_come_what_may
from thirtyone.table.lessons import guide_for, keep_to_lesson
from thirtyone.table.table import Table

HOST_GRACE = 45.0  # seconds that a host may be away before another player acts for them

log = logging.getLogger("thirtyone")


class Room:
    def __init__(self, table: Table, scribe: Scribe, speed: float = 1.0) -> None:
        self.table, self.scribe = table, scribe
        self.guests: list[Guest] = []
        self.writer = asyncio.Lock()
        self.autoplay = Autoplay(self, speed)
        self._grace = HOST_GRACE / speed
        self._host_away = False
        self._host_timer: asyncio.TimerHandle | None = None

    @property
    def host(self) -> int | None:
        """The host, or while they are away, whoever acts for them."""
        return changes.next_host(self.table, self._here) if self._host_away else self.table.roster.host

    @property
    def _here(self) -> set[int | None]:
        return {guest.member for guest in self.guests}

    async def enter(self, guest: Guest, hello: Hello) -> None:
        async with self.writer:
            try:
                await self.commit(changes.greet(self.table, hello))
            except (Refused, StorageError) as error:
                guest.reply(refusal(error))
            self.guests.append(guest)
            self._company_changed()

    def exit(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self._company_changed()

    def close(self) -> None:
        """Once it is empty. Its clocks point back at it, which would keep its game until the next search for cycles."""
        if self._host_timer:
            self._host_timer.cancel()
        del self.autoplay

    async def handle(self, guest: Guest, request: ask.Request) -> None:
        if isinstance(request, Ping):
            guest.reply(Pong())
            return
        try:
            async with self.writer:
                await self._act(guest, request)
        except (ValueError, StorageError) as error:
            guest.reply(refusal(error, request.id if isinstance(request, ask.Play) else None))
            guest.update(table=not isinstance(request, ask.Play))

    async def commit(self, table: Table) -> None:
        """Call it holding `writer`. Nobody hears of a change, and the room does not show it, until it is on disk."""
        if table is self.table:
            return
        saved = self.scribe.save(Change(self.table, table))
        try:
            await asyncio.shield(saved)
        except asyncio.CancelledError:
            # The write goes on regardless, and a room that fell behind the disk could never save again.
            await asyncio.wait([saved])
            if not saved.exception():
                self._take(table)
            raise
        self._take(table)

    def _take(self, table: Table) -> None:
        before, self.table = self.table, table
        if table.roster is not before.roster:
            self._company_changed()
        else:
            self.autoplay.schedule()
        for guest in self.guests:
            guest.update()

    def frames(self, guest: Guest) -> Iterator[Message]:
        """What the guest has yet to be told."""
        while guest.replies or guest.table_due or guest.view_due:
            table = self.table
            if guest.replies:
                yield guest.replies.popleft()
            elif guest.table_due:
                guest.table_due = False
                yield self._table_frame(guest)
            else:
                guest.view_due = False
                if table.game is None or guest.member is None:
                    continue
                if guest.game != table.roster.game_number:
                    guest.game, guest.events, guest.results = table.roster.game_number, 0, 0
                view = table.game.view(table.seat_of(guest.member))
                events, results = guest.events, guest.results
                guest.events, guest.results = len(view.events), len(view.results)
                yield frame_view(
                    view,
                    game=guest.game,
                    position=table.position,
                    events_from=events,
                    results_from=results,
                    played=guest.played,
                    seconds_left=self.autoplay.seconds_left(),
                    guide=guide_for(table, guest.member, view),
                )

    async def _act(self, guest: Guest, request: ask.Request) -> None:
        table, sender = self.table, guest.member
        if isinstance(request, Hello | Ping):
            raise Refused("bad_message", "A connection says hello only once")
        if isinstance(request, ask.Join):
            name = request.name
            await self.commit(table.add_person(name, guest.secret) if sender is None else table.rename(sender, name))
        elif sender is None:
            raise Refused("not_joined", "Join the table first")
        elif isinstance(request, ask.Play):
            await self._move(guest, sender, request)
        elif isinstance(request, ask.Read):
            guest.read = request.game, request.rounds
            self.autoplay.schedule()
        elif isinstance(request, ask.Hint):
            guest.reply(await asyncio.to_thread(hint_for, table, sender))
        elif isinstance(request, ask.Skip):
            await self._skip(sender)
        elif isinstance(request, ask.HandBack):
            changes.need_host(sender, self.host)
            claim = secrets.token_urlsafe(18)
            await self.commit(table.with_member(changes.person(table, request.member).id, claim=hashed(claim)))
            guest.reply(ClaimFrame(request.member, claim))
        else:
            changed = changes.arrange(table, request, sender, self.host)
            if changed.roster.host != table.roster.host:
                changed = changed.with_roster(host=changes.next_host(changed, self._here))
            await self.commit(changed)

    async def _move(self, guest: Guest, sender: int, play: ask.Play) -> None:
        table, mover = self.table, self.table.mover
        current = play.game == table.roster.game_number
        if play.game < table.roster.game_number:
            # A game's last move may be sent again after the rematch has begun.
            played = await self.scribe.call(lambda store: store.has_played(table.id, play.game, play.position, play.id))
        else:
            played = current and table.has_played(play.position, play.id)
        if not played:
            if not current or play.position != table.position:
                raise Refused("stale", "The table has moved on, so that move was not played")
            if mover is not None and mover.id != sender:
                raise Refused("not_your_turn", f"It is {mover.name}'s turn")
            if play.discard and Move(play.move) is not TAKE:
                raise Refused("bad_message", "Only a take can be sent together with its discard")
            moves = [play.move, *([f"discard {play.discard}"] if play.discard else [])]
            keep_to_lesson(table, moves)
            # Whoever plays on has finished with the showdowns so far.
            guest.read = max(guest.read, (play.game, len(table.game.results) if table.game else 0))
            table = table.play(*moves, move_id=play.id)
            await self.commit(table.with_member(sender, stand_in=False) if mover and mover.stand_in else table)
        guest.played = play.id
        guest.update()

    async def _skip(self, sender: int) -> None:
        table = self.table
        if table.game is None or not table.in_play:
            return
        members = [table.member(table.roster.seats[seat]) for seat in table.game.view(None).playing]
        if not all(member.bot or member.gone for member in members):
            raise Refused("in_play", "People are still playing this game")
        if table.seat_of(sender) is None:
            changes.need_host(sender, self.host)
        await self.commit(await asyncio.to_thread(play_out_come_what_may, table))

    def _company_changed(self) -> None:
        for guest in self.guests:
            member = changes.member_with_secret(self.table, guest.secret)
            if guest.member != (member_id := member.id if member else None):
                guest.member, guest.game = member_id, 0
                guest.update()
            guest.update(table=True, view=False)
        self._watch_host()
        self.autoplay.schedule()

    def _watch_host(self) -> None:
        if self.table.roster.host in self._here:
            if self._host_timer:
                self._host_timer.cancel()
            self._host_away, self._host_timer = False, None
        elif self._host_timer is None:
            self._host_timer = asyncio.get_running_loop().call_later(self._grace, self._miss_host)

    def _miss_host(self) -> None:
        self._host_away = True
        self._company_changed()

    def _table_frame(self, guest: Guest) -> TableFrame:
        table, roster, here = self.table, self.table.roster, self._here
        return TableFrame(
            you=guest.member,
            host=self.host,
            members=[
                TableMember(m.id, m.name, m.bot, m.seated, m.id in here, m.stand_in, m.gone, m.wins)
                for m in roster.members
            ],
            seats=roster.seats,
            game=roster.game_number,
            in_play=table.in_play,
            rules=rulebook(Rules.from_dict(roster.rules), len(table.seated)),
            settings=roster.settings,
            hints=table.hints_on,
            invitation=guest.invitation,
        )


def refusal(error: Exception, move_id: str | None = None, final: bool = False) -> RefusedFrame:
    if isinstance(error, StorageError):
        log.error("%s", error)
        return RefusedFrame("storage", f"The server could not use its saved games: {error.cause}", move_id, final)
    code = error.code if isinstance(error, Refused) else "illegal" if isinstance(error, IllegalMove) else "bad_message"
    return RefusedFrame(code, str(error), move_id, final)
