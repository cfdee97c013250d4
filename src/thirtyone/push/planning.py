"""What one device is told of a table, and when. It follows from the table as it is now, so nothing stale is sent."""

from datetime import tzinfo
from math import inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.push.night import by_day, next_night
from thirtyone.rooms.notifier import Snapshot
from thirtyone.table.table import Table
from thirtyone.table.timing import waits_for_person

HOUR = 3600
# At a slow table, the warning comes when this share of a turn is left.
WARNING_SHARE = 1 / 6
# A warning that cannot wait for the morning comes this many seconds before the night.
BEFORE_NIGHT = 1800
# Someone who looks away in their turn is left alone for this many seconds, or for half of their time.
GRACE = 30

Turn = tuple[int, ...]


class Told(Struct, frozen=True, omit_defaults=True):
    """The latest of each thing that a device has been sent, or that its player has seen."""

    started: int = 0  # the number of a game
    ended: int = 0
    turn: Turn = ()
    warned: Turn = ()
    looking: bool = False
    grace_ends: float = 0
    failures: int = 0  # in a row
    retry_at: float = 0


class News(NamedTuple):
    started: bool = False
    ended: bool = False
    turn: bool = False
    warning: bool = False


class NextMessage(NamedTuple):
    told: Told  # with `news` still untold
    due: float = inf
    news: News = News()  # what to send when it is due


def plan(snapshot: Snapshot, member: int, told: Told | None, zone: tzinfo, now: float) -> NextMessage | None:
    """Return None if the table has nothing to tell this member's device. With no `told`, it starts from now."""
    table, looking, deadline = snapshot
    others = any(not each.bot and each.holder != member for each in table.present)
    if not (others or table.is_slow):
        return None
    turn, game = _turn_of(table, member), table.roster.game_number
    ended = game - table.in_play
    if told is None:
        told = Told(game, ended, turn, () if table.is_slow or member in looking else turn)
    plays = any(each.id in table.roster.seats for each in table.on_device_of(member))
    if member in looking or not plays:
        return NextMessage(Told(game, ended, turn, told.warned, looking=plays))
    if told.looking:
        told = replace(told, looking=False, grace_ends=now + min(GRACE, (deadline - now) / 2))
    # The start waits for the bots' first moves, so that it can come together with the first turn.
    started = told.started < game and waits_for_person(table)
    news, due = News(started, not table.in_play and told.ended < game, bool(turn) and told.turn != turn), now
    if not any(news):
        if not turn or told.warned == turn or (due := _warning_time(snapshot, zone)) == inf:
            return NextMessage(told)
        news, due = News(warning=True), max(due, told.grace_ends)
    return NextMessage(told, by_day(max(now, due, told.retry_at), zone), news)


def after_sending(snapshot: Snapshot, member: int, sent: NextMessage, zone: tzinfo, now: float) -> Told:
    table = snapshot.table
    turn, game = _turn_of(table, member), table.roster.game_number
    # A turn's own message says when the time is up, so a warning soon after it would add nothing.
    warned = turn if turn and _warning_time(snapshot, zone) < now + HOUR else sent.told.warned
    return Told(game, game - table.in_play, turn, warned)


def _turn_of(table: Table, member: int) -> Turn:
    """Identify the turn of someone on a member's device. It stays the same from a draw to its discard."""
    mover, game = table.mover, table.game
    if game is None or mover is None or mover.played_by_bot or mover.holder != member:
        return ()
    return table.roster.game_number, len(game.results), game.view(None).turns, mover.id


def _warning_time(snapshot: Snapshot, zone: tzinfo) -> float:
    table, _, deadline = snapshot
    if not table.is_slow:
        return 0
    if deadline == inf:
        return inf
    usual = deadline - WARNING_SHARE * table.roster.settings.timer
    begins, ends = next_night(usual, zone)
    if usual < begins - BEFORE_NIGHT:
        return usual
    return ends if usual >= begins and ends + HOUR <= deadline else begins - BEFORE_NIGHT
