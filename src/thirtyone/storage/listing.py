"""Lists a player's tables and sheets for the start screen, and finds rooms for whoever runs the server."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from thirtyone.engine.rules import Rules
from thirtyone.protocol.player import MyRoom, RoomKind
from thirtyone.scoresheet.game import SheetGame
from thirtyone.storage.database import UNREADABLE
from thirtyone.storage.rosters import member_name, read_roster
from thirtyone.table.table import BROWSER
from thirtyone.words.rulebook import title

# So many are listed of those that wait for the player, and as many of the rest. Games against bots are counted apart,
# or a week of them would push the family's table off the list.
MOST_SOLO, MOST_OTHERS = 5, 20


class _Holding(NamedTuple):
    room: str
    kind: RoomKind
    solo: bool
    seen: float
    waiting: bool


class Hosted(NamedTuple):
    """A table or a sheet, with the hashed secret of its host or keeper."""

    room: MyRoom
    secret: str


def rooms_of(db: Connection, player: int) -> list[MyRoom]:
    """List the rooms that wait for the player, those with other people first, and then the latest of the rest."""
    rows = db.execute(
        """SELECT room, kind, solo, seen, coalesce(member = (
            SELECT mover FROM steps WHERE table_id = room ORDER BY game DESC, position DESC LIMIT 1), 0)
        FROM holdings WHERE player = ? ORDER BY seen DESC""",
        (player,),
    )
    counts: Counter[tuple[bool, bool]] = Counter()
    kept = []
    for each in map(_Holding._make, rows.fetchall()):
        counts[each.solo, each.waiting] += 1
        if counts[each.solo, each.waiting] <= (MOST_SOLO if each.solo else MOST_OTHERS):
            kept.append(each)
    kept.sort(key=lambda each: (not each.waiting, each.waiting and each.solo))
    return [room for each in kept if (room := _described(db, each))]


def _described(db: Connection, held: _Holding) -> MyRoom | None:
    """Describe a room, unless it is damaged."""
    with suppress(*UNREADABLE):
        if held.kind == "sheet":
            board, game = _latest_game(db, held.room)
            rules = title(Rules.from_dict(game.setup.rules), game.preset)
            return MyRoom("sheet", held.room, game.setup.players, rules, held.seen, board=board)
        if roster := read_roster(db, held.room, BROWSER):
            names = tuple(member.name for member in roster.members if not member.gone)
            return MyRoom(
                "table",
                held.room,
                names,
                title(Rules.from_dict(roster.rules), roster.preset),
                held.seen,
                bool(held.waiting),
                bool(held.solo),
            )
    return None


def _latest_game(db: Connection, sheet_id: str) -> tuple[str, SheetGame]:
    query = "SELECT board, game FROM sheets JOIN sheet_games ON sheet_id = id WHERE id = ? ORDER BY number DESC LIMIT 1"
    [(board, game)] = db.execute(query, (sheet_id,))
    return board, msgspec.json.decode(game, type=SheetGame)


def latest_name(db: Connection, player: int) -> str | None:
    """Give what a player is called at the table where they were last."""
    query = "SELECT room, member FROM holdings WHERE player = ? AND kind = 'table' ORDER BY seen DESC LIMIT 1"
    found = db.execute(query, (player,)).fetchall()
    return member_name(db, *found[0]) if found else None


def hosted(db: Connection, wanted: str) -> Iterator[Hosted]:
    """Find the room that a link names, or else a name's tables as host and its sheets, the latest first."""
    rows = db.execute(
        """SELECT id, 'table', changed, NULL FROM tables WHERE kind = 'browser'
        UNION ALL SELECT id, 'sheet', changed, secret FROM sheets ORDER BY changed DESC"""
    ).fetchall()
    wanted = wanted.casefold()
    linked = [row for row in rows if row[0] in wanted]
    for room_id, kind, changed, secret in linked or rows:
        room = _described(db, _Holding(room_id, kind, False, changed, False))
        if room and kind == "sheet" and (linked or wanted in map(str.casefold, room.names)):
            yield Hosted(room, secret)
        elif room and (roster := read_roster(db, room_id, BROWSER)):
            hosts = [each for each in roster.members if each.id == roster.host]
            yield from (Hosted(room, h.secret) for h in hosts if h.secret and (linked or h.name.casefold() == wanted))
