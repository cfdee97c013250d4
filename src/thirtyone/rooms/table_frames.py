"""Builds the frames for a table's guests."""

import time
from collections.abc import Container

from msgspec.structs import replace

from thirtyone.engine.rules import Rules
from thirtyone.protocol.table import TableFrame, TableMember, ViewFrame
from thirtyone.protocol.views import Own, Sent, frame_view, rulebook
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.handovers import losses
from thirtyone.rooms.host_watch import HostWatch
from thirtyone.table.handovers import is_full_host, may_let_in, may_vouch
from thirtyone.table.lessons import guide_for
from thirtyone.table.passing import shown_seat
from thirtyone.table.roster import Member
from thirtyone.table.table import Table
from thirtyone.words.characters import character_of, level_of


def frame_table(
    table: Table, guest: Guest, watch: HostWatch, guests: list[Guest], claimed: Container[int]
) -> TableFrame:
    roster, here, host = table.roster, {each.member for each in guests}, watch.acting
    now, you = time.time(), None if guest.member is None else table.member(guest.member)
    vouchers = [member for member in table.present if member.id in here and may_let_in(table, member, host, now)]

    def vouched_by(givers: list[Member]) -> list[int]:
        return [seat.id for seat in table.present if any(may_vouch(table, giver, seat, now) for giver in givers)]

    asks = [replace(guest.ask, answerable=guest.ask.member in vouched_by(vouchers))] if guest.ask else []
    own = vouched_by([you] if you in vouchers and you else [])
    if you in vouchers:
        asks += [
            replace(each.ask, answerable=each.ask.member in own) for each in guests if each.ask and each is not guest
        ]
    named = roster.in_last_two_games
    members = [member for member in roster.members if not member.gone or member.wins or member.id in named]
    return TableFrame(
        you=guest.member,
        host=host,
        members=[_described(member, member.holder in here, member.id in claimed) for member in members],
        seats=roster.seats,
        game=roster.game_number,
        in_play=table.in_play,
        rules=rulebook(Rules.from_dict(roster.rules), len(table.seated), roster.preset),
        settings=roster.settings,
        hints=table.hints_on,
        invitation=guest.site and f"{guest.site}/t/{table.id}",
        season=roster.season,
        absent_host=None if host == roster.host else roster.host,
        asks=tuple(asks),
        by_cookie=guest.member is not None and not guest.identity.by_secret,
        news=guest.take_news(),
        reactions=guest.take_reactions(),
        deputy=watch.deputy,
        result=table.result,
        timed_out=roster.timed_out,
        full_host=you is not None and is_full_host(table, you, now),
        may_hand_back=tuple(own),
        losses=losses(table, guest.player, now),
        title=roster.title,
    )


def _described(member: Member, here: bool, has_claim: bool) -> TableMember:
    return TableMember(
        id=member.id,
        name=member.name,
        bot=level_of(member.bot),
        seated=member.seated,
        here=here and not member.gone,
        stand_in=member.stand_in,
        gone=member.gone,
        wins=member.wins,
        lent=member.lent,
        face=member.face,
        device_of=member.device_of,
        has_claim=has_claim and not member.gone,
        character=character_of(member.bot),
    )


def next_view(table: Table, guest: Guest, seconds_left: float | None) -> ViewFrame:
    """Return a guest's next view frame, and note what they have been sent."""
    assert table.game is not None and guest.member is not None
    game, view = table.roster.game_number, table.game.view(seat_on_screen(table, guest))
    sent = guest.sent if guest.sent.game == game else Sent(game)
    times = tuple((events, round(at)) for events, at in table.stamps if events > sent.events)
    own = Own(guest.acknowledged, seconds_left, guide_for(table, guest.member, view), guest.shared, times)
    frame = frame_view(view, table.position, sent, own)
    guest.sent = Sent(game, sent.events + len(frame.events), sent.results + len(frame.results))
    return frame


def seat_on_screen(table: Table, guest: Guest) -> int | None:
    return shown_seat(table, guest.shared, guest.looking) if guest.shared else table.seat_of(guest.member)
