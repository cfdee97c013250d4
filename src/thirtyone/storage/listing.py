"""Lists a player's rooms for the start screen, and finds rooms for whoever runs the server."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.engine.rules import Rules
from thirtyone.protocol.names import look_of
from thirtyone.protocol.player import MyRoom, RoomKind, TwinSeat
from thirtyone.storage.database import UNREADABLE
from thirtyone.storage.evenings import read_evening
from thirtyone.storage.memberships import MOVER, Role
from thirtyone.storage.rosters import member_name, read_roster
from thirtyone.storage.sheets import read_games
from thirtyone.table.roster import TAKE_BACK_SECONDS
from thirtyone.words.rulebook import title

# So many are listed of those that wait for the player, and as many of the rest. Games against bots are counted apart,
# or a week of them would push the family's table off the list.
MOST_SOLO, MOST_OTHERS = 5, 20


class _Row(NamedTuple):
    room: str
    kind: RoomKind
    seen: float
    solo: bool = False
    waiting: bool = False
    displaced: bool = False


class Hosted(NamedTuple):
    """A table with its host's id, or a sheet or an evening."""

    room: MyRoom
    host: int | None


def rooms_of(db: Connection, cookie: str) -> list[MyRoom]:
    """List the rooms that wait for a device's player, those with other people first, then the latest of the rest."""
    rows = db.execute(
        f"""SELECT own.room, kind, seen, solo, coalesce(member = {MOVER}, 0), max(role) = :displaced
        FROM devices JOIN memberships own ON own.player = devices.player AND devices.room IN ('', own.room)
        WHERE token = :cookie AND cookie = token AND (role = :current OR role = :displaced AND seen > :since)
        GROUP BY own.room ORDER BY seen DESC""",
        {
            "cookie": cookie,
            "current": Role.CURRENT,
            "displaced": Role.DISPLACED,
            "since": time.time() - TAKE_BACK_SECONDS,
        },
    )
    counts: Counter[tuple[bool, bool]] = Counter()
    kept = []
    for each in map(_Row._make, rows.fetchall()):
        counts[each.solo, each.waiting] += 1
        if counts[each.solo, each.waiting] <= (MOST_SOLO if each.solo else MOST_OTHERS):
            kept.append(each)
    kept.sort(key=lambda each: (not each.waiting, each.waiting and each.solo))
    return [room for each in kept if (room := _described(db, each))]


def twin_seats(db: Connection, player: int, owner: int) -> tuple[TwinSeat, ...]:
    query = """SELECT room, one.member, two.member FROM memberships one JOIN memberships two USING (room)
        WHERE one.player = ? AND two.player = ? AND one.member != two.member"""
    found = []
    for room, twin, kept in db.execute(query, (player, owner)).fetchall():
        with suppress(*UNREADABLE):
            if roster := read_roster(db, room):
                names = {member.id: member.name for member in roster.members}
                sharers = tuple(each.name for each in roster.members if each.device_of == twin and not each.gone)
                found.append(TwinSeat(names[twin], names[kept], sharers))
    return tuple(found)


def twin_in_play(db: Connection, player: int, owner: int) -> str | None:
    """Return the name of a seat that the player has in an unfinished game, at a table where the owner sits too."""
    query = f"""SELECT room, own.member FROM memberships own JOIN memberships other USING (room)
        WHERE own.player = ? AND other.player = ? AND own.member != other.member AND {MOVER} NOTNULL"""
    for room, twin in db.execute(query, (player, owner)).fetchall():
        with suppress(*UNREADABLE):
            if (roster := read_roster(db, room)) and twin in roster.seats:
                return member_name(db, room, twin)
    return None


def _described(db: Connection, row: _Row) -> MyRoom | None:
    """Return None for a damaged room."""
    with suppress(*UNREADABLE):
        if row.kind == "sheet":
            query = "SELECT board, max(number) FROM sheets JOIN sheet_games ON sheet_id = id WHERE id = ?"
            [(board, latest)] = db.execute(query, (row.room,))
            [game] = read_games(db, row.room, after=latest - 1)
            rules = title(Rules.from_dict(game.setup.rules), game.preset)
            return MyRoom("sheet", row.room, game.setup.players, rules, row.seen, board=board)
        if evening := read_evening(db, row.room) if row.kind == "evening" else None:
            rules = title(Rules.from_dict(evening.plan.rules), evening.preset)
            return MyRoom("evening", row.room, (), rules, row.seen, board=evening.board, title=evening.title)
        if roster := read_roster(db, row.room):
            names = tuple(member.name for member in roster.members if not member.gone)
            rules = title(Rules.from_dict(roster.rules), roster.preset)
            flags = bool(row.waiting), bool(row.solo)
            query = "SELECT 1 FROM games WHERE table_id = ? AND number = ? AND winner NOTNULL"
            over = bool(db.execute(query, (row.room, roster.game_number)).fetchall())
            moved = bool(row.displaced)
            return MyRoom("table", row.room, names, rules, row.seen, *flags, None, over, moved, roster.title)
    return None


def latest_name(db: Connection, player: int) -> str | None:
    """Return what a player is called at the table where they were last."""
    query = "SELECT room, member FROM memberships WHERE player = ? AND member NOTNULL ORDER BY seen DESC LIMIT 1"
    found = db.execute(query, (player,)).fetchall()
    return member_name(db, *found[0]) if found else None


def hosted(db: Connection, wanted: str) -> Iterator[Hosted]:
    """Find the room that a link names, or else a name's tables as host and its sheets, the latest first."""
    rows = db.execute(
        """SELECT id, 'table', changed FROM tables WHERE kind = 'browser'
        UNION ALL SELECT id, 'sheet', changed FROM sheets
        UNION ALL SELECT id, 'evening', changed FROM evenings ORDER BY changed DESC"""
    ).fetchall()
    linked, wanted = [row for row in rows if row[0] in wanted.lower()], look_of(wanted)
    for row in linked or rows:
        if (room := _described(db, _Row(*row))) is None:
            continue
        names = room.names if room.title is None else (room.title,)
        if room.kind != "table" and (linked or wanted in map(look_of, names)):
            yield Hosted(room, None)
        elif roster := read_roster(db, room.id):
            hosts = [each for each in roster.members if each.id == roster.host]
            yield from (Hosted(room, host.id) for host in hosts if linked or look_of(host.name) == wanted)
