"""Whose cards a device may show when several people pass it round."""

from typing import NamedTuple

from thirtyone.engine.events import Happening
from thirtyone.engine.state import Phase
from thirtyone.table.table import Table


class Looking(NamedTuple):
    """The seat that has asked for its cards, and when."""

    seat: int
    game: int
    rounds: int


def looking_at(table: Table, seat: int) -> Looking:
    return Looking(seat, table.roster.game_number, table.rounds_played)


def shared_seats(table: Table, member_id: int | None) -> tuple[int, ...]:
    """Return the latest game's seats on a member's device, or nothing if it is not shared."""
    if member_id is None:
        return ()
    seats = {seat: member for seat, member in enumerate(table.members_by_seat) if member.holder == member_id}
    passed_round = member_id in table.roster.passed_round or any(member.id != member_id for member in seats.values())
    return tuple(seat for seat, member in seats.items() if passed_round and not member.gone)


def shown_seat(table: Table, shared: tuple[int, ...], looking: Looking | None) -> int | None:
    """Return the seat whose cards show. They show for a round at most, unless no other sharer is still in."""
    if looking is None or looking.game != table.roster.game_number:
        return None
    left = _still_in(table, shared)
    current = left == [looking.seat] or looking == looking_at(table, looking.seat)
    return looking.seat if looking.seat in left and current else None


def still_looking(before: Table, table: Table, shared: tuple[int, ...], looking: Looking) -> bool:
    """Return whether a hand stays face up after a move: not once its turn is over, or another on the device is due."""
    if before.game is None or table.game is None or len(_still_in(table, shared)) < 2:
        return True
    view = table.game.view(None)
    if before.game.turn != looking.seat:
        return view.turn == looking.seat or view.turn not in shared
    by_hand = table.receipts is not before.receipts
    # Someone who has taken the widow unseen has yet to see it.
    unseen = any(event.kind is Happening.SWAP_BLIND for event in view.events.since(len(view.events) - 1))
    return by_hand and (view.phase is Phase.DISCARD or unseen)


def _still_in(table: Table, shared: tuple[int, ...]) -> list[int]:
    playing = table.game.view(None).playing if table.game else ()
    return [seat for seat in shared if seat in playing]
