"""Moves a seat to another device: by a link that the host makes, or by a "That's me" that the host approves."""

import secrets
from itertools import count

from thirtyone.language import Phrase, tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.room import Room
from thirtyone.table import changes
from thirtyone.table.table import Table

_ask_ids = count(1)


def seat_moved(name: str) -> Phrase:
    return tr("{name}'s seat has moved to another device.", name=name)


async def make_claim(room: Room[Table], host: Guest, member_id: int) -> None:
    claim = secrets.token_hex(16)
    await room.commit(room.value.with_member(changes.person(room.value, member_id).id, claim=hashed(claim)))
    host.replies.append(ask.ClaimFrame(member_id, claim))


def ask_for_seat(table: Table, guest: Guest, member_id: int | None) -> None:
    if member_id is None or member_id == guest.member:
        guest.ask = None
        return
    changes.person(table, member_id)
    if guest.member is not None:
        changes.need_no_seat_in_play(table, table.member(guest.member))
    guest.ask = ask.SeatAsk(next(_ask_ids), member_id, guest.member)


async def answer(room: Room[Table], host: Guest, request: ask.AnswerAsk) -> None:
    asker = next((each for each in room.guests if each.ask and each.ask.id == request.ask), None)
    if asker is None or asker.ask is None or asker.secret is None:
        raise Refused("claim", tr("That device no longer asks for the seat"))
    if not request.yes:
        asker.ask = None
        asker.news.append(tr("The host has not given you that seat."))
        return
    # Whoever comes to a table alone acts for its host after a while, and could otherwise take any seat.
    if asker.member == host.member:
        raise Refused("host_only", tr("Someone else at the table has to agree to that"))
    member = changes.person(room.value, asker.ask.member)
    await room.commit(changes.hand_over(room.value, member.id, asker.secret))
    room.announce(seat_moved(member.name))
    await room.let_hold(asker)


def drop_settled_ask(table: Table, guest: Guest) -> None:
    """Forget what a guest asked for, once it has that seat, has joined in another, or the seat is gone."""
    if guest.ask and (guest.ask.by != guest.member or all(each.id != guest.ask.member for each in table.present)):
        guest.ask = None
