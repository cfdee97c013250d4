"""Stores a row for each seat of each game: its name, whose it was and where it finished."""

import time
from collections.abc import Sequence
from sqlite3 import Connection

from thirtyone.engine.settlement import placings
from thirtyone.players.deeds import deeds_of
from thirtyone.players.ladder import rung_of
from thirtyone.players.progress import opponents_of
from thirtyone.scoresheet.game import places as sheet_places
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.database import as_json
from thirtyone.storage.names import name_ids, room_names
from thirtyone.table.table import Table
from thirtyone.words.rulebook import nearest_preset


def seat_names(db: Connection, room: str, game: int) -> list[str]:
    texts = room_names(db, room)
    rows = db.execute("SELECT name FROM seats WHERE room = ? AND game = ? ORDER BY seat", (room, game))
    return [texts[name] for (name,) in rows]


def begin_game(db: Connection, table: Table) -> None:
    assert table.game is not None
    members, form = table.members_by_seat, nearest_preset(table.game.rules)[0]
    ids = name_ids(db, table.id, table.game.players)
    db.executemany(
        """INSERT INTO seats (room, game, seat, member, name, bot, player, form, against, players)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                *(table.id, table.roster.game_number, seat, member.id, ids[seat], member.bot, member.player, form),
                *(opponents_of([each.bot for each in members if each is not member]), len(members)),
            )
            for seat, member in enumerate(members)
        ],
    )


def end_game(db: Connection, table: Table) -> None:
    """Store the placings. A game belongs to whoever has the seat when it ends."""
    assert table.game is not None
    game, roster, now = table.game, table.roster, time.time()
    members = table.members_by_seat
    for seat, (member, place) in enumerate(zip(members, placings(game.results), strict=True)):
        rung = rung_of(game.rules, [each.bot for each in members if each is not member])
        deeds = member.player and as_json(deeds_of(game.rules, game.results, seat, rung))
        db.execute(
            """UPDATE seats SET place = ?, season = ?, ended = ?, hinted = hinted OR ?, lent = lent OR ?, absent = ?,
            device_of = ?, deeds = ?, player = (SELECT id FROM players WHERE id = ?)
            WHERE room = ? AND game = ? AND seat = ?""",
            (
                *(place, roster.season, now, member.hinted == roster.game_number, member.lent, member.absent),
                *(member.device_of, deeds, member.player, table.id, roster.game_number, seat),
            ),
        )


def name_sheet_game(db: Connection, sheet_id: str, game: int, names: Sequence[str]) -> None:
    db.execute("DELETE FROM seats WHERE room = ? AND game = ? AND seat >= ?", (sheet_id, game, len(names)))
    db.executemany(
        """INSERT INTO seats (room, game, seat, name) VALUES (?, ?, ?, ?)
        ON CONFLICT (room, game, seat) DO UPDATE SET name = excluded.name""",
        [(sheet_id, game, seat, name_id) for seat, name_id in enumerate(name_ids(db, sheet_id, names))],
    )


def place_sheet_game(db: Connection, sheet: Sheet) -> None:
    """Store how a sheet's last game ended, or forget that again after an undo."""
    key = sheet.id, sheet.earlier + len(sheet.games)
    if sheet.ledger.winner is None:
        db.execute("UPDATE seats SET place = NULL, season = NULL, ended = NULL WHERE room = ? AND game = ?", key)
        return
    db.executemany(
        """UPDATE seats SET place = ?, season = ?, ended = CASE WHEN place IS NULL THEN ? ELSE ended END
        WHERE room = ? AND game = ? AND seat = ?""",
        [(place, sheet.season, time.time(), *key, seat) for seat, place in enumerate(sheet_places(sheet.games[-1]))],
    )
