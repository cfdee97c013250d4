"""Checks and messages for moving a seat to another device, by a link or by a "That's me" that the host accepts."""

import time
from itertools import count

from thirtyone.language import Phrase, tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.storage.grants import Grant
from thirtyone.table.handovers import check_not_playing, may_vouch
from thirtyone.table.roster import TAKE_BACK_SECONDS, LostSeat, Member
from thirtyone.table.table import Table

DEAD_LINK = tr("That link has been used or replaced: ask the host for a new one")
HOSTS_OWN_SEAT = tr("The table is on this device, so your own seat has to stay here")

_ask_ids = count(1)


def seat_moved(name: str) -> Phrase:
    return tr("{name}'s seat has moved to another device.", name=name)


def giver_of(table: Table, grant: Grant, player: int | None) -> Member | None:
    """Return who made a link, or None for a recovery link. Raise `Refused` if the player may not use it."""
    assert grant.member is not None
    seat, giver = table.person(grant.member), table.member_of(grant.issuer)
    # The link is worth only what its maker could do now.
    if grant.issuer and not (giver and may_vouch(table, giver, seat, time.time())):
        raise Refused("claim", DEAD_LINK)
    check_taker(table, seat, table.member_of(player), giver)
    return giver


def check_taker(table: Table, seat: Member, taker: Member | None, giver: Member | None) -> None:
    if taker and taker.id in (seat.holder, giver and giver.id):
        raise Refused("claim", tr("That is for {name}'s new device, and not for this one", name=seat.name))
    if taker:
        check_not_playing(table, taker)


def ask_for_seat(table: Table, guest: Guest, member_id: int | None) -> None:
    if member_id is None or member_id == guest.member:
        guest.ask = None
        return
    check_taker(table, table.person(member_id), table.member_of(guest.player), None)
    guest.ask = ask.SeatAsk(next(_ask_ids), member_id, guest.member)


def drop_settled_ask(table: Table, guest: Guest) -> None:
    if guest.ask and (guest.ask.by != guest.member or all(each.id != guest.ask.member for each in table.present)):
        guest.ask = None


def losses(table: Table, player: int | None, now: float) -> tuple[ask.SeatLoss, ...]:
    """Return the seats that a player lost in the last week, or at any time if they have no other."""
    seated = table.member_of(player) is not None
    latest = {lost.member: lost for lost in table.losses_of(player)}
    return tuple(
        ask.SeatLoss(lost.member, _loss_text(table, lost), lost.may_take_back(now))
        for lost in latest.values()
        if not seated or now < lost.when + TAKE_BACK_SECONDS
    )


def _loss_text(table: Table, lost: LostSeat) -> Phrase:
    names: dict[int | None, str] = {member.id: member.name for member in table.roster.members}
    name = names.get(lost.member)
    if name and lost.deputy in names:
        return tr("{deputy} has let another device have {name}'s seat.", deputy=names[lost.deputy], name=name)
    if lost.removed and lost.shared:
        return tr("The host has removed someone who played on this device.")
    if lost.removed:
        return tr("The host has removed you from the table.")
    return tr("This device no longer has a seat at the table.") if name is None else seat_moved(name)
