"""An open table: who is connected, who acts as host, and the handling of each request."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from math import inf
from sqlite3 import Connection
from typing import Any

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.engine.steps import TAKE, Move
from thirtyone.engine.view import View
from thirtyone.expert.recent import recent_part
from thirtyone.language import tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.common import Delete, Hello, Message
from thirtyone.protocol.table import AdviceFrame
from thirtyone.protocol.views import Sent
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import handovers, jobs
from thirtyone.rooms.autoplay import Autoplay
from thirtyone.rooms.clock import Clock
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.host_watch import HostWatch
from thirtyone.rooms.notifier import Notifier, Snapshot
from thirtyone.rooms.reactions import Reactions
from thirtyone.rooms.room import Room
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.rooms.table_frames import frame_table, next_view, seat_on_screen
from thirtyone.rooms.worker import REST, Worker, WorkerFailed
from thirtyone.storage import alarms, grants, tables
from thirtyone.storage.grants import Grant
from thirtyone.storage.interface import Storage
from thirtyone.table import changes
from thirtyone.table.handovers import hand_over, is_full_host, merge_players, on_probation, take_back
from thirtyone.table.lessons import keep_to_lesson
from thirtyone.table.passing import looking_at, shared_seats, still_looking
from thirtyone.table.roster import Member
from thirtyone.table.table import Table
from thirtyone.table.timing import is_paused, reject_slow_timer, stamped


class TableRoom(Room[Table]):
    requests = ask.Request
    deleted = tr("This table has been deleted")
    dead_link = handovers.DEAD_LINK

    def __init__(
        self,
        table: Table,
        storage: Storage,
        worker: Worker,
        scheduler: Scheduler,
        notifier: Notifier | None,
        on_phone: bool,
    ) -> None:
        # The computer's clock may have been put back.
        super().__init__(table._replace(moved=min(table.moved, scheduler.now())), storage)
        self._worker, self._scheduler, self._notifier, self._on_phone = worker, scheduler, notifier, on_phone
        self._autoplay = Autoplay(self, worker, Clock(scheduler, on_phone))
        self._reactions = Reactions()
        # A host whose phone has the table is never really away.
        self._host_watch = HostWatch(table.roster.host, None if on_phone else scheduler, self._miss_host)
        self._claimed: set[int] = set()  # the members whose seats have an unused link

    @property
    def acting_host(self) -> int | None:
        return self._host_watch.acting

    @property
    def _here(self) -> set[int | None]:
        return {guest.member for guest in self.guests}

    @property
    def is_busy(self) -> bool:
        return self._autoplay.clock.alarm is not None

    async def commit(self, value: Table, also: Callable[[Connection], object] | None = None) -> None:
        await super().commit(value if value is self.value else stamped(value, self.value, self._scheduler.now()), also)

    async def wake(self) -> None:
        """Set the alarm if it is due soon, and otherwise store when it is. The caller holds `lock`."""
        self._schedule()
        if not self.is_busy:
            due = self._autoplay.clock.due if self.value.is_slow else inf
            await self.storage.write(alarms.set_alarm, self.value.id, due)

    def has_place(self, player: int | None) -> bool:
        return self.value.member_of(player) is not None

    async def identify_again(self, *arriving: Guest) -> None:
        self._claimed = await self.storage.read(grants.claimed_members, self.value.id)
        await super().identify_again(*arriving)

    def dismiss(self, guest: Guest, reason: Refused) -> None:
        super().dismiss(guest, reason)
        guest.ask, guest.member = None, None

    def exit(self, guest: Guest) -> None:
        super().exit(guest)
        self._guests_changed()

    def close(self) -> None:
        self._host_watch.close()
        self._autoplay.close()

    async def _handle(self, guest: Guest, request: ask.Request) -> None:
        if isinstance(request, Hello):
            raise Refused("bad_message", "A connection says hello only once")
        if isinstance(request, ask.Visibility):
            guest.hidden = request.hidden
            self._schedule()
        elif isinstance(request, ask.Hint):
            await self._give_hint(guest, request)
        else:
            await super()._handle(guest, request)
            await self._remark(guest)

    async def _act(self, guest: Guest, request: Any) -> None:
        table = self.value
        match request:
            case ask.Play():
                await self._move(guest, request)
            case ask.Join(name) if guest.member is not None:
                await self.commit(table.rename(guest.member, name))
            case ask.Join():
                await self._join(guest, request)
            case ask.Read(game, rounds):
                guest.read = game, rounds
                self._schedule()
            case ask.Look(seat):
                guest.looking = looking_at(table, seat) if seat is not None and seat in guest.shared else None
                guest.state_due = True
            case ask.React(reaction, member):
                self._reactions.send(
                    _sender(guest), _sender(guest) if member is None else member, reaction, self.guests
                )
            case ask.Hurry():
                self._autoplay.clock.hurried_by = guest.member
                self._autoplay.schedule()
            case ask.Skip():
                if changes.can_skip(table):
                    self._autoplay.skip(guest)
            case ask.HandBack(member):
                claim = await self.storage.write(grants.issue, guest.player, table.id, member)
                guest.replies.append(ask.ClaimFrame(member, claim))
                await self.identify_again()
            case ask.AskForSeat(member):
                handovers.ask_for_seat(table, guest, member)
                self._guests_changed()
            case ask.AnswerAsk():
                await self._answer_ask(guest, request)
            case ask.TakeBack(member):
                lost = next(
                    e for e in table.losses_of(guest.player) if e.member == member and e.may_take_back(time.time())
                )
                await self.commit(take_back(table, lost, time.time()))
                self.announce(tr("{name}'s seat is back on its old device.", name=table.member(member).name))
                await self.identify_again()
            case Delete():
                await self.delete()
            case _:
                await self._arrange(guest, request)

    async def _welcome(self, guest: Guest) -> None:
        table, now = self.value, time.time()
        self._claimed = await self.storage.read(grants.claimed_members, table.id)
        if (member := table.member_of(guest.player)) is None:
            guest.news += [loss.text for loss in handovers.losses(table, guest.player, now)]
            return
        # A deputy's links were for want of the host, or of the seat's own device.
        settled = table.present if is_full_host(table, member, now) else table.on_device_of(member.id)
        if seats := [each.id for each in settled if each.id in self._claimed]:
            host = table.member(member.id if table.roster.host is None else table.roster.host)
            await self.storage.write(grants.revoke_deputies, table.id, seats, [host.player, member.player])
            self._claimed = await self.storage.read(grants.claimed_members, table.id)
        if is_paused(table):
            guest.news.append(tr("The game had paused, because nobody moved for a whole lap. It goes on now."))
        await self.commit(changes.welcome_back(table, member.id))

    async def _join(self, guest: Guest, join: ask.Join) -> None:
        full = not self.value.has_a_free_seat
        # The name is tried first, so that a refusal leaves no player behind.
        self.value.add_person(join.name)
        await self.commit(self.value.add_person(join.name, await self._register(guest), face=join.face))
        if full:
            guest.news.append(tr("All {number} seats are taken, so you are watching.", number=MAX_PLAYERS))
        await self.identify_again()

    def _merged(self, old: int, new: int) -> Table:
        return merge_players(self.value, old, new, time.time())

    def _check_grant(self, guest: Guest, grant: Grant) -> None:
        if guest.member != grant.member:
            handovers.giver_of(self.value, grant, guest.player)

    async def _redeem(self, guest: Guest, grant: Grant) -> None:
        assert grant.member is not None
        if self.value.member_of(guest.player) is not self.value.member(grant.member):
            await self._hand_over(guest, grant.member, handovers.giver_of(self.value, grant, guest.player))

    async def _answer_ask(self, host: Guest, answer: ask.AnswerAsk) -> None:
        table, asker = self.value, next((each for each in self.guests if each.ask and each.ask.id == answer.ask), None)
        if asker is None or asker.ask is None:
            raise Refused("claim", tr("That device no longer asks for the seat"))
        if not answer.yes:
            asker.ask = None
            asker.news.append(tr("The host has not given you that seat."))
            self._guests_changed()
            return
        self._authorize(host, ask.HandBack(seat := asker.ask.member))
        if asker.member == host.member:
            raise Refused("host_only", tr("Someone else at the table has to agree to that"))
        # Only the phone's own page has a cookie. Without a seat it would be closed, and the table with it.
        if self._on_phone and host.tokens.cookie and seat == host.member:
            raise Refused("claim", handovers.HOSTS_OWN_SEAT)
        await self._hand_over(asker, seat, table.member_of(host.player))

    async def _hand_over(self, guest: Guest, member: int, giver: Member | None) -> None:
        """Move a seat to a guest's player. Storing that revokes every link to the seat."""
        await self.commit(hand_over(self.value, member, await self._register(guest), giver, time.time()))
        self.announce(handovers.seat_moved(self.value.member(member).name), guest)
        if on_probation(self.value, self.value.member(member), time.time()):
            guest.news.append(tr("For a week the old device can take it back, and this one cannot delete anything."))
        await self.identify_again(guest)

    async def _arrange(self, guest: Guest, request: ask.Arrangement) -> None:
        table, sender = self.value, _sender(guest)
        if self._on_phone and isinstance(request, ask.SetSettings):
            reject_slow_timer(request.settings)
        others = [each for each in self.guests if each.member not in (None, sender)]
        await self.commit(changes.arrange(table, request, sender, self._here, time.time()))
        if self.value.roster.season != table.roster.season:
            self.announce(tr("Season {number} has begun.", number=self.value.roster.season))
        if table.in_play and self.value.roster.settings.timer != table.roster.settings.timer:
            self.announce(tr("{name} has changed the turn timer.", name=table.member(sender).name))
        for removed in (each for each in others if each.member is None):
            removed.news.append(tr("{name} has removed you from the table.", name=table.member(sender).name))

    async def _move(self, guest: Guest, play: ask.Play) -> None:
        table = self.value
        current = play.game == table.roster.game_number
        if play.game < table.roster.game_number:
            # A game's last move may be sent again after the rematch has begun.
            played = await self.storage.read(tables.has_played, table.id, play.game, play.position, play.id)
        else:
            played = current and table.has_played(play.position, play.id)
        if not played:
            mover = table.mover
            if not current or play.position != table.position:
                raise Refused("stale", tr("The table has moved on, so that move was not played"))
            if play.discard and Move(play.move) is not TAKE:
                raise Refused("bad_message", "Only a take can be sent together with its discard")
            moves = [play.move, f"discard {play.discard}"] if play.discard else [play.move]
            keep_to_lesson(table, moves)
            # Whoever plays on has finished with the showdowns so far.
            guest.read = max(guest.read, (play.game, table.rounds_played))
            table = table.attend(mover.id) if mover else table
            # On a device that is passed round, the next player would read the remark.
            judged = play.judge and table.hints_on and not guest.shared
            if judged and mover:
                table = table.with_member(mover.id, hinted=table.roster.game_number)
            await self.commit(table.play(*moves, move_id=play.id))
            guest.unjudged = _as_seen(table, moves) if judged else []
        guest.acknowledged = play.id
        guest.state_due = True

    async def _give_hint(self, guest: Guest, request: ask.Hint) -> None:
        """The coach sees only the asker's View, and thinks without the lock."""
        async with self.lock:
            self._authorize(guest, request)
            table, mover = self.value, self.value.mover
            if not table.hints_on:
                raise Refused("no_hints", tr("Hints are off at this table"))
            if table.game is None or mover is None or table.game.turn != seat_on_screen(table, guest):
                raise Refused("not_your_turn", tr("Hints are for your own turn"))
            if mover.hinted != table.roster.game_number:
                await self.commit(table.with_member(mover.id, hinted=table.roster.game_number))
        view, member = recent_part(table.game.view(table.game.turn)), guest.member
        advice = await self._worker.run(lambda: partial(jobs.hint, view))
        # The advice names cards, and the seat may have moved meanwhile.
        if guest.member == member:
            guest.replies.append(AdviceFrame(table.roster.game_number, table.position, advice))

    async def _remark(self, guest: Guest) -> None:
        """Tell a player whether their move was a mistake. The table goes on meanwhile."""
        played, member, guest.unjudged = guest.unjudged, guest.member, []
        if not played:
            return
        self.notify()
        # In a browser the coach thinks on this loop, and the move must be shown first.
        await asyncio.sleep(REST)
        with suppress(WorkerFailed):
            remark = await self._worker.run(lambda: partial(jobs.remark, played))
            if guest.member == member and not guest.shared:
                guest.replies.append(remark)

    def _send_again(self, guest: Guest) -> None:
        guest.sent, guest.table_due, guest.state_due = Sent(), True, True

    def _refused(self, guest: Guest, request: ask.Request) -> None:
        if not isinstance(request, ask.Play):
            guest.table_due = True
        guest.state_due = True

    def _changed(self, before: Table) -> None:
        if self.value.game is not before.game:
            for guest in self.guests:
                if guest.looking and not still_looking(before, self.value, guest.shared, guest.looking):
                    guest.looking = None
        if self.value.roster is not before.roster:
            self._guests_changed()
        elif self._autoplay.skipping:
            return
        else:
            self._schedule()
        for guest in self.guests:
            guest.state_due = True

    def _next_frame(self, guest: Guest) -> Message | None:
        table = self.value
        if guest.dismissal:
            return None
        if guest.table_due or guest.news:
            guest.table_due = False
            return frame_table(table, guest, self._host_watch, self.guests, self._claimed)
        due, guest.state_due = guest.state_due, False
        if not due or table.game is None or guest.member is None:
            return None
        frame = next_view(table, guest, self._autoplay.clock.seconds_left())
        guest.state_due = frame.more
        return frame

    def _guests_changed(self) -> None:
        for guest in self.guests:
            member = None if guest.dismissal else self.value.member_of(guest.player)
            member_id = member.id if member else None
            if (guest.member, guest.shared) != (place := (member_id, shared_seats(self.value, member_id))):
                (guest.member, guest.shared), guest.sent, guest.looking = place, Sent(), None
                guest.state_due = True
            handovers.drop_settled_ask(self.value, guest)
            guest.table_due = True
        if news := self._host_watch.follow(self.value, self._here):
            for guest in self.guests:
                guest.news += [news] if guest.member is not None else []
        self._schedule()

    def _schedule(self) -> None:
        self._autoplay.schedule()
        if self._notifier:
            looking = frozenset(guest.member for guest in self.guests if not guest.hidden)
            self._notifier.follow(Snapshot(self.value, looking, self._autoplay.clock.due))

    def _miss_host(self) -> None:
        self._guests_changed()
        self.notify()


def _as_seen(table: Table, moves: list[str]) -> list[tuple[View, Move]]:
    """Return each of a turn's moves with the View from which it is made."""
    game, found = copy(table.game), []
    for move in map(Move, moves):
        assert game is not None
        found.append((recent_part(game.view(game.turn)), move))
        game.play(move)
    return found


def _sender(guest: Guest) -> int:
    assert guest.member is not None
    return guest.member
