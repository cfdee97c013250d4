"""Makes the frames that a table's guests are sent."""

import time
from collections.abc import Container, Generator
from typing import NamedTuple

from msgspec.structs import replace

from thirtyone.engine.rules import Rules
from thirtyone.protocol.table import TableFrame, TableMember, ViewFrame
from thirtyone.protocol.views import Own, Sent, for_seat, frame_view, framing, hand_of, rulebook
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.handovers import losses
from thirtyone.rooms.host_watch import HostWatch
from thirtyone.table.handovers import is_full_host, may_vouch
from thirtyone.table.lessons import guide_for
from thirtyone.table.passing import shown_seat
from thirtyone.table.roster import Member
from thirtyone.table.table import Table

# A turn seldom makes more events than this, unless it ends the round.
_EVENTS_IN_A_TURN = 3
# Putting this many events into words takes a millisecond or two.
_MOST_EVENTS_AT_ONCE = 400


def frame_table(
    table: Table, guest: Guest, watch: HostWatch, guests: list[Guest], claimed: Container[int]
) -> TableFrame:
    roster, here, host = table.roster, {each.member for each in guests}, watch.acting
    is_host = guest.member is not None and guest.member == host
    now, acting = time.time(), next((member for member in table.present if member.id == host), None)
    asks = [each.ask for each in (guests if is_host else [guest]) if each.ask]
    vouched = [m.id for m in table.present if acting and may_vouch(table, acting, m, now)] if is_host or asks else []
    return TableFrame(
        you=guest.member,
        host=host,
        members=[_described(member, member.holder in here, member.id in claimed) for member in roster.members],
        seats=roster.seats,
        game=roster.game_number,
        in_play=table.in_play,
        rules=rulebook(Rules.from_dict(roster.rules), len(table.seated), roster.preset),
        settings=roster.settings,
        hints=table.hints_on,
        invitation=guest.site and f"{guest.site}/t/{table.id}",
        season=roster.season,
        absent_host=None if host == roster.host else roster.host,
        asks=tuple(replace(each, answerable=each.member in vouched) for each in asks),
        by_cookie=guest.member is not None and not guest.identity.by_secret,
        news=guest.take_news(),
        reactions=guest.take_reactions(),
        deputy=watch.deputy,
        result=table.result,
        timed_out=roster.timed_out,
        full_host=is_host and acting is not None and is_full_host(table, acting, now),
        may_hand_back=tuple(vouched) if is_host else (),
        losses=losses(table, guest.player, now),
    )


def _described(member: Member, here: bool, has_claim: bool) -> TableMember:
    return TableMember(
        id=member.id,
        name=member.name,
        bot=member.bot,
        seated=member.seated,
        here=here and not member.gone,
        stand_in=member.stand_in,
        gone=member.gone,
        wins=member.wins,
        lent=member.lent,
        face=member.face,
        device_of=member.device_of,
        has_claim=has_claim and not member.gone,
    )


class _Turn(NamedTuple):
    """What everyone saw of the last move or two, which took the guests from `before` to `after`."""

    table: Table
    before: Sent
    after: Sent
    public: ViewFrame
    involved: list[int | None]  # These are the members who have just moved or are to move.


class ViewFramer:
    """Makes the view frames of one table. Most of a turn's frame is public, so that part is made once for all."""

    def __init__(self) -> None:
        self._turn: _Turn | None = None

    def frame(
        self, table: Table, guest: Guest, seconds_left: float | None
    ) -> ViewFrame | Generator[None, None, ViewFrame]:
        """Give the guest's next frame or, for one that tells a long history, a generator that makes it."""
        assert table.game is not None and guest.member is not None
        turn = self._turn
        if turn is None or turn.table is not table or turn.before != guest.sent:
            turn = self._turn = _plain_turn(table, guest.sent)
        if turn is None or guest.hand is None or guest.shared:
            return _own_frame(table, guest, seconds_left)
        if guest.member in turn.involved:
            view = table.game.view(guest.hand.seat)
            frame, guest.hand = for_seat(turn.public, view), hand_of(view)
        else:
            # A hand changes only by its own moves, or by a deal.
            frame = replace(turn.public)
        frame.seat, frame.hand, frame.score = guest.hand
        guest.sent, frame.played, frame.seconds_left = turn.after, guest.acknowledged, seconds_left
        return frame

    def forget(self) -> None:
        """Free the public part once all have been told, which is quickest while it is still in the cache."""
        self._turn = None


def _plain_turn(table: Table, sent: Sent) -> _Turn | None:
    """Give what is new if it is only a turn within a round, at a table where nobody is being taught."""
    assert table.game is not None
    view = table.game.view(None)
    now = Sent(table.roster.game_number, len(view.events), len(view.results))
    same_round = (now.game, now.results) == (sent.game, sent.results) and view.turn is not None
    if not same_round or now.events - sent.events > _EVENTS_IN_A_TURN or table.roster.learner:
        return None
    public = frame_view(view, table.position, sent)
    seats = [view.turn, *[event.seat for event in public.events]]
    return _Turn(table, sent, now, public, [table.roster.seats[seat] for seat in seats if seat is not None])


def _own_frame(table: Table, guest: Guest, seconds_left: float | None) -> ViewFrame | Generator[None, None, ViewFrame]:
    assert table.game is not None and guest.member is not None
    seat = shown_seat(table, guest.shared, guest.looking) if guest.shared else table.seat_of(guest.member)
    game, view = table.roster.game_number, table.game.view(seat)
    sent = guest.sent if guest.sent.game == game else Sent(game)
    guest.sent, guest.hand = Sent(game, len(view.events), len(view.results)), hand_of(view)
    own = Own(guest.acknowledged, seconds_left, guide_for(table, guest.member, view), guest.shared)
    make = framing if len(view.events) - sent.events > _MOST_EVENTS_AT_ONCE else frame_view
    return make(view, table.position, sent, own)
