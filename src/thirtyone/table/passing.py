"""Decides whose cards a device may show, when several people pass it round."""

from typing import NamedTuple

from thirtyone.table.table import Table


class Turn(NamedTuple):
    """Tells one turn from every other at a table."""

    game: int
    rounds: int
    turns: int
    seat: int | None


def turn_at(table: Table) -> Turn | None:
    if table.game is None:
        return None
    view = table.game.view(None)
    return Turn(table.roster.game_number, len(view.results), view.turns, view.turn)


def shared_seats(table: Table, member_id: int | None) -> tuple[int, ...]:
    """List the latest game's seats that play on a member's device, unless that is only their own."""
    if member_id is None or all(member.device_of != member_id for member in table.roster.members):
        return ()
    seats = tuple(seat for seat, each in enumerate(table.roster.seats) if table.member(each).holder == member_id)
    return () if seats == (table.seat_of(member_id),) else seats


def shown_seat(table: Table, shared: tuple[int, ...], looked: Turn | None) -> int | None:
    """Give the seat whose cards show: the last of these that is still in, or the one that has asked in this turn."""
    assert table.game is not None
    playing = table.game.view(None).playing
    left = [seat for seat in shared if seat in playing and not table.member(table.roster.seats[seat]).gone]
    if len(left) == 1:
        return left[0]
    return looked.seat if looked and looked.seat in left and looked == turn_at(table) else None
