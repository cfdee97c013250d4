"""What a table's guests are sent."""

from collections.abc import Container, Iterator

from thirtyone.engine.rules import Rules
from thirtyone.protocol.table import TableFrame, TableMember, ViewFrame
from thirtyone.protocol.views import Sent, for_seat, frame_view, framing, rulebook
from thirtyone.rooms.guest import Guest
from thirtyone.table.lessons import guide_for
from thirtyone.table.table import Table

# A turn makes at most this many events, unless it ends the round.
_EVENTS_IN_A_TURN = 3


def frame_table(table: Table, guest: Guest, host: int | None, here: Container[int | None]) -> TableFrame:
    roster = table.roster
    return TableFrame(
        you=guest.member,
        host=host,
        members=[
            TableMember(m.id, m.name, m.bot, m.seated, m.id in here, m.stand_in, m.gone, m.wins) for m in roster.members
        ],
        seats=roster.seats,
        game=roster.game_number,
        in_play=table.in_play,
        rules=rulebook(Rules.from_dict(roster.rules), len(table.seated)),
        settings=roster.settings,
        hints=table.hints_on,
        invitation=guest.site and f"{guest.site}/t/{table.id}",
    )


class ViewFramer:
    """Makes the view frames of one table. Most of a turn's frame is public, so that part is made once for all."""

    def __init__(self) -> None:
        self._public: ViewFrame | None = None

    def frames(self, table: Table, guest: Guest, seconds_left: float | None) -> Iterator[ViewFrame | None]:
        """The guest's next frame. One that tells a long history comes after pauses, each of which is a None."""
        assert table.game is not None and guest.member is not None
        game, position, played = table.roster.game_number, table.position, guest.acknowledged
        sent = guest.sent if guest.sent.game == game else Sent(game)
        view = table.game.view(table.seat_of(guest.member))
        guest.sent = now = Sent(game, len(view.events), len(view.results))
        if now.results == sent.results and sent.events and now.events - sent.events <= _EVENTS_IN_A_TURN:
            public = self._public
            if public is None or (public.game, public.position, public.events_from) != (game, position, sent.events):
                public = self._public = frame_view(table.game.view(None), position, sent)
            frame = for_seat(public, view)
        else:
            frame = yield from framing(view, position, sent)
        frame.played, frame.seconds_left, frame.guide = played, seconds_left, guide_for(table, guest.member, view)
        yield frame
