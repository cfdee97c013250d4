"""Moves seats between players.

A seat that a deputy has moved is on probation for a week: its former player can take it back, and its new one can
destroy nothing.
"""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused
from thirtyone.table.roster import MAX_MEMBERS, LostSeat, Member
from thirtyone.table.table import Table


def on_probation(table: Table, member: Member, now: float) -> bool:
    return any(lost.member == member.holder and lost.may_take_back(now) for lost in table.roster.lost)


def is_full_host(table: Table, member: Member, now: float) -> bool:
    return member.id == table.roster.host and not on_probation(table, member, now)


def may_let_in(table: Table, member: Member, acting_host: int | None, now: float) -> bool:
    """Return whether a member may move seats: as the host or their deputy, or because the host cannot."""
    host = table.roster.host
    return member.id == acting_host or (host is not None and on_probation(table, table.member(host), now))


def may_vouch(table: Table, giver: Member, seat: Member, now: float) -> bool:
    """Return whether a member knows another well enough to move their seat to a new device."""
    known = giver.id in (table.roster.host, seat.holder) or table.have_played(giver, seat)
    return known and seat.bot is None and not seat.gone and not on_probation(table, giver, now)


def hand_over(table: Table, member_id: int, player: int, giver: Member | None, now: float) -> Table:
    """Give a seat to a player, as authorized by `giver`. With no `giver`, it is a recovery by the server's owner."""
    seat = table.person(member_id)
    if former := table.member_of(player):
        check_not_playing(table, former)
    if giver is None or is_full_host(table, giver, now):
        return _move(_without_rights(table, member_id, table.roster.lost), seat, player, now)
    if giver.id == seat.holder:
        return _move(table, seat, player, now)
    # Whoever takes the seat back would get these too.
    if former and (former.id == table.roster.host or table.on_device_of(former.id) != [former]):
        raise Refused("claim", tr("That is for {name}'s new device, and not for this one", name=seat.name))
    return _move(table, seat, player, now, giver.id)


def take_back(table: Table, lost: LostSeat, now: float) -> Table:
    """Return a seat to the player who lost it. Those who have had it since cannot take it in turn."""
    assert lost.player is not None
    seat, holder = table.person(lost.member), table.member_of(lost.player)
    table = _without_rights(table, seat.id, table.roster.lost[table.roster.lost.index(lost) :])
    if not (lost.shared and holder):
        return _move(table, seat, lost.player, now)
    table = _note_loss(_forget_losses(table, lost.player, seat.id), seat, now)
    table = _rehome_sharers(table, seat.id, holder.id)
    table = table.with_member(seat.id, player=None, device_of=holder.id, lent=True)
    return table.with_roster(host=holder.id) if table.roster.host == seat.id else table


def give_up(table: Table, member_id: int, here: Container[int | None], now: float) -> Table:
    """Remove a member at their own request. A seat on probation goes back to its former player instead."""
    for lost in reversed(table.roster.lost):
        if lost.member == member_id and lost.player and lost.may_take_back(now):
            leaver = table.member(member_id).player
            if lost.shared or table.member_of(lost.player) is None:
                return _forget_losses(take_back(table, lost, now), leaver, member_id)
            # Its former player has another seat for now, and can still take this one back.
            return table.with_member(member_id, player=None, stand_in=True)
    return table.remove(member_id, here)


def expel(table: Table, member_id: int, now: float) -> Table:
    member = table.member(member_id)
    table = _without_rights(table, member_id, table.roster.lost)
    return (table if member.gone else _note_loss(table, member, now, removed=True)).remove(member_id)


def merge_players(table: Table, old: int, new: int, now: float) -> Table:
    """Give what one player has here to another. Of two seats the new player's stays, with those who share either."""
    if (twin := table.member_of(old)) and (kept := table.member_of(new)):
        # A seat that can be taken back must not gain the other's role or sharers, so that one is given up.
        twin, kept = (kept, twin) if on_probation(table, kept, now) else (twin, kept)
        table = _absorb(table, twin, kept.id, now)
    members = tuple(replace(each, player=new) if each.player == old else each for each in table.roster.members)
    lost = tuple(replace(each, player=new) if each.player == old else each for each in table.roster.lost)
    table = table.with_roster(members=members, lost=lost)
    seat = table.member_of(new)
    return _forget_losses(table, new, seat.id) if seat else table


def forget_player(table: Table, player: int) -> Table:
    """Drop a player's id from the roster. Seats that were moved away from them stay on probation."""
    members = tuple(replace(each, player=None) if each.player == player else each for each in table.roster.members)
    lost = tuple(replace(each, player=None) if each.player == player else each for each in table.roster.lost)
    return table.with_roster(members=members, lost=lost)


def check_not_playing(table: Table, member: Member) -> None:
    if table.in_play and member.id in table.roster.seats:
        raise Refused("claim", tr("This device already plays {name}'s seat in this game", name=member.name))


def _move(table: Table, seat: Member, player: int, now: float, deputy: int | None = None) -> Table:
    if former := table.member_of(player):
        table = _absorb(table, former, seat.id, now)
    if seat.device_of is not None and table.seat_of(seat.id) is not None:
        # The device that it leaves may be in anyone's hands, so it must go on asking before it shows a hand.
        table = table.with_roster(passed_round=tuple({*table.roster.passed_round, seat.device_of}))
    # The right to take back someone who shared the seat's device goes with the seat.
    lost = (
        replace(e, player=player) if e.shared and e.player and e.player == seat.player else e for e in table.roster.lost
    )
    table = _note_loss(_forget_losses(table.with_roster(lost=tuple(lost)), player, seat.id), seat, now, deputy=deputy)
    return table.with_member(seat.id, player=player, device_of=None, stand_in=False, lent=False)


def _absorb(table: Table, twin: Member, kept: int, now: float) -> Table:
    """Drop a person's second seat. Those who shared its device stay, and so does its role as host."""
    if not on_probation(table, twin, now):
        table = _rehome_sharers(table, twin.id, kept)
        table = table.with_roster(host=kept) if table.roster.host == twin.id else table
    return give_up(table, twin.id, (), now)


def _rehome_sharers(table: Table, old: int, new: int) -> Table:
    for member in table.present:
        if member.device_of == old:
            table = table.with_member(member.id, device_of=new)
    return table


def _note_loss(table: Table, seat: Member, now: float, removed: bool = False, deputy: int | None = None) -> Table:
    player = table.member(seat.holder).player
    if player is None:
        return table
    lost = [*table.roster.lost, LostSeat(player, seat.id, now, removed, deputy, shared=seat.device_of is not None)]
    # A right to take a seat back is never crowded out.
    surplus = [each for each in lost if not each.may_take_back(now)][:-MAX_MEMBERS]
    return table.with_roster(lost=tuple(each for each in lost if each not in surplus))


def _forget_losses(table: Table, player: int | None, member_id: int) -> Table:
    lost = tuple(each for each in table.roster.lost if (each.player, each.member) != (player, member_id))
    return table.with_roster(lost=lost)


def _without_rights(table: Table, member_id: int, ended: Iterable[LostSeat]) -> Table:
    over = {each for each in ended if each.member == member_id}
    return table.with_roster(lost=tuple(replace(e, deputy=None) if e in over else e for e in table.roster.lost))
