"""Runs a table that is in use: who is here, who acts as its host, and what each request leads to."""

import asyncio
from functools import partial

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.engine.steps import TAKE, Move
from thirtyone.expert.recent import recent_part
from thirtyone.language import tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.common import Delete, Hello, Message, Ping, SetLanguage
from thirtyone.protocol.known_options import refusal_for, unknown_options
from thirtyone.protocol.table import AdviceFrame, ViewFrame
from thirtyone.protocol.views import Sent
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import handovers, jobs
from thirtyone.rooms.autoplay import Autoplay
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.host_watch import HostWatch
from thirtyone.rooms.reactions import Reactions
from thirtyone.rooms.room import Room, refusal
from thirtyone.rooms.table_frames import ViewFramer, frame_table
from thirtyone.rooms.worker import Worker, in_slices
from thirtyone.storage.errors import StorageError
from thirtyone.storage.interface import Storage
from thirtyone.table import changes
from thirtyone.table.lessons import keep_to_lesson
from thirtyone.table.passing import hides_hand, looking_at, shared_seats, shown_seat
from thirtyone.table.table import Table
from thirtyone.words.refusals import whose_turn


class TableRoom(Room[Table]):
    requests = ask.Request
    kind = "table"
    deleted = tr("This table has been deleted")

    def __init__(self, table: Table, storage: Storage, worker: Worker, speed: float = 1.0) -> None:
        super().__init__(table, storage)
        self._worker = worker
        self._autoplay = Autoplay(self, worker, speed)
        self._framer = ViewFramer()
        self._reactions = Reactions()
        self._host_watch = HostWatch(table.roster.host, ask.HOST_GRACE / speed, self._miss_host)

    @property
    def host(self) -> int | None:
        """The host, or while they are away, whoever acts for them."""
        return self._host_watch.acting

    @property
    def _here(self) -> set[int | None]:
        return {guest.member for guest in self.guests}

    async def enter(self, guest: Guest, hello: Hello) -> None:
        guest.unknown_options = unknown_options(hello)
        async with self.writer:
            if too_old := self._too_old(guest):
                raise too_old
            claimed = changes.claimed(self.value, hello.claim)
            try:
                await self.commit(changes.greet(self.value, guest.secret, hello.claim))
            except (Refused, StorageError) as error:
                guest.replies.append(refusal(error))
                claimed = None
            await super().enter(guest, hello)
            if claimed and claimed.secret != guest.secret:
                self.announce(handovers.seat_moved(claimed.name))
            self._members_changed()

    def honours(self, secret: str | None) -> bool:
        return changes.member_with_secret(self.value, secret) is not None

    def announce_device(self, guest: Guest) -> None:
        if guest.member is not None:
            self.announce(tr("{name}'s seat is now open on another device.", name=self.value.member(guest.member).name))

    def dismiss(self, guest: Guest, reason: Refused) -> None:
        super().dismiss(guest, reason)
        guest.ask = None

    def exit(self, guest: Guest) -> None:
        super().exit(guest)
        if guest.long_view:
            guest.long_view.cancel()
        self._members_changed()

    def tell(self) -> None:
        super().tell()
        self._framer.forget()

    def close(self) -> None:
        self._host_watch.close()
        self._autoplay.close()

    async def _act(self, guest: Guest, request: ask.Request) -> None:
        if isinstance(request, Hello | Ping | SetLanguage):
            raise Refused("bad_message", "A connection says hello only once")
        if isinstance(request, ask.Hint):
            await self._give_hint(guest)
            return
        async with self.writer:
            table = self.value
            match request:
                case ask.Play():
                    await self._move(guest, request)
                case ask.Join() if guest.member is None:
                    await self._join(guest, request)
                case ask.Join(name):
                    await self.commit(table.rename(_sender(guest), name))
                case ask.Read(game, rounds):
                    _sender(guest)
                    guest.read = game, rounds
                    self._autoplay.schedule()
                case ask.Look(seat):
                    guest.looking = looking_at(table, seat) if seat is not None and seat in guest.shared else None
                    guest.state_due = True
                case ask.React(reaction, member):
                    shown_at = changes.own_member(table, _sender(guest), member)
                    self._reactions.send(_sender(guest), shown_at, reaction, self.guests)
                case ask.Skip():
                    if changes.may_skip(table, _sender(guest), self.host):
                        self._autoplay.skip(guest)
                case ask.HandBack(member):
                    changes.need_host(_sender(guest), self.host)
                    await handovers.make_claim(self, guest, member)
                case ask.AskForSeat(member):
                    handovers.ask_for_seat(table, guest, member)
                    self._members_changed()
                case ask.AnswerAsk():
                    changes.need_host(_sender(guest), self.host)
                    await handovers.answer(self, guest, request)
                    self._members_changed()
                case Delete():
                    # Acting for an absent host is not enough for what cannot be undone.
                    changes.need_host(_sender(guest), table.roster.host)
                    await self._delete()
                case _:
                    await self._arrange(guest, request)

    async def _join(self, guest: Guest, join: ask.Join) -> None:
        full = not self.value.has_a_free_seat
        await self.commit(self.value.add_person(join.name, guest.secret, face=join.face))
        if full:
            guest.news.append(tr("All {number} seats are taken, so you are watching.", number=MAX_PLAYERS))
        await self.let_hold(guest)

    async def _arrange(self, guest: Guest, request: ask.Arrangement) -> None:
        table, sender = self.value, _sender(guest)
        changed = changes.arrange(table, request, sender, self.host)
        if changed.roster.host != table.roster.host:
            changed = changed.with_roster(host=changes.next_host(changed, self._here))
        others = [each for each in self.guests if each.member not in (None, sender)]
        await self.commit(changed)
        if changed.roster.season != table.roster.season:
            self.announce(tr("Season {number} has begun.", number=changed.roster.season))
        for removed in (each for each in others if each.member is None):
            removed.news.append(tr("{name} has removed you from the table.", name=table.member(sender).name))

    async def _move(self, guest: Guest, play: ask.Play) -> None:
        table, sender = self.value, _sender(guest)
        current = play.game == table.roster.game_number
        if play.game < table.roster.game_number:
            # A game's last move may be sent again after the rematch has begun.
            played = await self.storage.read(
                lambda store: store.has_played(table.id, play.game, play.position, play.id)
            )
        else:
            played = current and table.has_played(play.position, play.id)
        if not played:
            mover = table.mover
            if not current or play.position != table.position:
                raise Refused("stale", tr("The table has moved on, so that move was not played"))
            if mover is not None and mover.holder != sender:
                raise Refused("not_your_turn", whose_turn(mover.name))
            if play.discard and Move(play.move) is not TAKE:
                raise Refused("bad_message", "Only a take can be sent together with its discard")
            moves = [play.move, f"discard {play.discard}"] if play.discard else [play.move]
            keep_to_lesson(table, moves)
            # Whoever plays on has finished with the showdowns so far.
            guest.read = max(guest.read, (play.game, len(table.game.results) if table.game else 0))
            table = table.play(*moves, move_id=play.id)
            await self.commit(table.with_member(mover.id, stand_in=False) if mover and mover.stand_in else table)
            if guest.shared and hides_hand(table, guest.shared):
                guest.looking = None
        guest.acknowledged = play.id
        guest.state_due = True

    async def _give_hint(self, guest: Guest) -> None:
        """Reply with the coach's advice. The coach is shown the asker's View and nothing else."""
        async with self.writer:
            table, sender = self.value, _in_whose_hands(self.value, guest)
            if not table.hints_on:
                raise Refused("no_hints", tr("Hints are off at this table"))
            if table.game is None or table.mover is None or table.mover.id != sender:
                raise Refused("not_your_turn", tr("Hints are for your own turn"))
            if table.mover.hinted != table.roster.game_number:
                await self.commit(table.with_member(sender, hinted=table.roster.game_number))
        view, worker = recent_part(table.game.view(table.game.turn)), self._worker
        advice = await worker.run(lambda: partial(jobs.hint, view))
        guest.replies.append(AdviceFrame(table.roster.game_number, table.position, advice))

    def _send_again(self, guest: Guest) -> None:
        guest.sent, guest.table_due, guest.state_due = Sent(), True, True

    def _refused(self, guest: Guest, request: ask.Request) -> None:
        if not isinstance(request, ask.Play):
            guest.table_due = True
        guest.state_due = True

    def _changed(self, before: Table) -> None:
        if self.value.roster is not before.roster:
            self._members_changed()
        elif self._autoplay.skipping:
            return
        else:
            self._autoplay.schedule()
        for guest in self.guests:
            guest.state_due = True

    def _next_frame(self, guest: Guest) -> Message | None:
        table = self.value
        if guest.dismissal:
            return None
        if guest.long_view:
            if not guest.long_view.done():
                return None
            frame, guest.long_view = guest.long_view.result(), None
            return _with_known_options(frame, guest)
        if guest.table_due or guest.news:
            guest.table_due = False
            return frame_table(table, guest, self._host_watch, self.guests)
        due, guest.state_due = guest.state_due, False
        if not due or table.game is None or guest.member is None:
            return None
        view = self._framer.frame(table, guest, self._autoplay.clock.seconds_left())
        if isinstance(view, ViewFrame):
            return _with_known_options(view, guest)
        guest.long_view = asyncio.create_task(in_slices(view))
        guest.long_view.add_done_callback(lambda _: self.tell())
        return None

    def _too_old(self, guest: Guest) -> Refused | None:
        """Refuse a client that cannot play by the table's rules. The host's is spared, so that it can change them."""
        too_old = refusal_for(guest.unknown_options, self.value.roster.rules)
        member = too_old and changes.member_with_secret(self.value, guest.secret)
        return None if member and member.id == self.value.roster.host else too_old

    def _members_changed(self) -> None:
        for guest in self.guests:
            if too_old := self._too_old(guest):
                self.dismiss(guest, too_old)
            member = None if guest.dismissal else changes.member_with_secret(self.value, guest.secret)
            member_id = member.id if member else None
            if (guest.member, guest.shared) != (place := (member_id, shared_seats(self.value, member_id))):
                (guest.member, guest.shared), guest.sent = place, Sent()
                guest.state_due = True
            handovers.drop_settled_ask(self.value, guest)
            guest.table_due = True
        if news := self._host_watch.follow(self.value, self._here):
            for guest in self.guests:
                guest.news += [news] if guest.member is not None else []
        self._autoplay.schedule()

    def _miss_host(self) -> None:
        self._members_changed()
        self.tell()


def _with_known_options(frame: ViewFrame, guest: Guest) -> ViewFrame:
    if frame.rules:
        frame.rules = {name: value for name, value in frame.rules.items() if name not in guest.unknown_options}
    return frame


def _sender(guest: Guest) -> int:
    if guest.member is None:
        raise Refused("not_joined", tr("Join the table first"))
    return guest.member


def _in_whose_hands(table: Table, guest: Guest) -> int:
    """Give the member whose cards the guest's device shows, or else its own member."""
    seat = shown_seat(table, guest.shared, guest.looking) if guest.shared else None
    return _sender(guest) if seat is None else table.roster.seats[seat]
