"""The one place that decides whether a player may make a request in a room."""

from thirtyone.evening.evening import Evening
from thirtyone.language import tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.common import Message, Redeem
from thirtyone.protocol.sheet import AskKey, Deal, Depart, DropKeepers, Enter, Undo
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.table.handovers import may_let_in, may_vouch, on_probation
from thirtyone.table.roster import Member
from thirtyone.table.table import Table
from thirtyone.words.refusals import whose_turn

_HOST_ONLY = tr("Only the host can do that")
_NOT_AS_DEPUTY = tr("Acting for the host is not enough for that")
_NOT_YET = tr("Your old device can take this seat back for a week, and until then this one cannot do that")


def authorize(
    player: int | None, room: Table | Sheet | Evening, request: Message, acting_host: int | None, now: float
) -> None:
    """Raise `Refused` unless the player may make the request. At a table, `acting_host` is the host or a deputy."""
    if isinstance(request, Redeem):
        return
    if not isinstance(room, Table):
        if player not in room.keepers:
            raise Refused("host_only", tr("Only the device that keeps the score can change it"))
        if isinstance(request, DropKeepers) and player != room.keepers[0]:
            raise Refused("host_only", tr("Only the first keeper of this score can do that"))
        if isinstance(room, Sheet) and room.evening and not _only_keeps_score(request, room):
            raise Refused("host_only", tr("At a tournament's table, only its organiser can change that"))
    elif isinstance(request, ask.TakeBack):
        if not any(lost.member == request.member and lost.may_take_back(now) for lost in room.losses_of(player)):
            raise Refused("claim", tr("That seat can no longer be taken back: ask the host for it"))
    elif sender := room.member_of(player):
        _authorize_member(sender, room, request, acting_host, now)
    elif not isinstance(request, ask.Join | ask.AskForSeat):
        raise Refused("not_joined", tr("Join the table first"))


def _only_keeps_score(request: Message, sheet: Sheet) -> bool:
    # Before the first round, someone who leaves would lose their seat, and with it their place.
    leaves = isinstance(request, Depart) and sheet.games[-1].begun
    return leaves or isinstance(request, Enter | Undo | Deal | AskKey | DropKeepers)


def _authorize_member(sender: Member, table: Table, request: Message, acting_host: int | None, now: float) -> None:
    own = {None, *(member.id for member in table.on_device_of(sender.id))}
    match request:
        # What concerns only the sender's own device.
        case ask.Play(game=game, position=position) if (game, position) == (table.roster.game_number, table.position):
            if table.mover and table.mover.holder != sender.id:
                raise Refused("not_your_turn", whose_turn(table.mover.name))
        case ask.SetFace(member=member) | ask.React(member=member) if member not in own:
            raise Refused("host_only", "A member can do that only for those on their own device")
        case ask.Remove(member) if member in own:
            if member != sender.id and on_probation(table, sender, now):
                raise Refused("host_only", _NOT_YET)
        case ask.Sit(member=member) | ask.StandIn(member=member) if member in own:
            pass
        case ask.Skip() if any(member in table.roster.seats for member in own):
            pass
        case ask.Play() | ask.Read() | ask.Look() | ask.Hint() | ask.React() | ask.Hurry():
            pass
        case ask.SetFace() | ask.Lend():
            pass
        case ask.Join() | ask.Leave() | ask.AddPerson() | ask.AskForSeat() | ask.EndLesson() | ask.GoOn():
            pass
        # Agreeing to a "That's me" is authorized again as a `HandBack`, once the room has found whose seat it is about.
        case ask.AnswerAsk() if may_let_in(table, sender, acting_host, now):
            pass
        case ask.HandBack(member) if may_let_in(table, sender, acting_host, now):
            if on_probation(table, sender, now):
                raise Refused("host_only", _NOT_YET)
            if not may_vouch(table, sender, seat := table.person(member), now):
                raise Refused("host_only", tr("Only someone who has played with {name} can do that", name=seat.name))
        case _ if sender.id != acting_host:
            raise Refused("host_only", _HOST_ONLY)
        # At a slow table the host is nearly always away, and the timer keeps the game going.
        case ask.StandIn() | ask.SetSettings() if table.is_slow and table.in_play and sender.id != table.roster.host:
            raise Refused("host_only", _NOT_AS_DEPUTY)
        # What keeps a game going, which a deputy may do too.
        case ask.Start() | ask.AddBot() | ask.Sit() | ask.StandIn() | ask.Skip() | ask.SetSettings():
            pass
        case ask.Remove(member) if table.member(member).bot and not table.in_play:
            pass
        case _ if sender.id != table.roster.host:
            raise Refused("host_only", _NOT_AS_DEPUTY)
        case ask.SetRules() | ask.SetTitle() | ask.NewSeason():
            pass
        # What takes or destroys, and whatever is not named above.
        case _ if on_probation(table, sender, now):
            raise Refused("host_only", _NOT_YET)
