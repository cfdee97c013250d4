"""Keeps a row for each seat of each game: whose it was and where it finished, for leagues and progress."""

import time
from sqlite3 import Connection

from thirtyone.engine.settlement import placings
from thirtyone.players.progress import opponents_of
from thirtyone.scoresheet.game import places as sheet_places
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.table.table import Table
from thirtyone.words.rulebook import nearest_preset


def begin_game(db: Connection, table: Table) -> None:
    assert table.game is not None
    members, form = [table.member(each) for each in table.roster.seats], nearest_preset(table.game.rules)[0]
    # If two players hold one seat, the game is that of the one who came last.
    holders = dict(db.execute("SELECT member, player FROM holdings WHERE room = ? ORDER BY seen", (table.id,)))
    db.executemany(
        """INSERT INTO seats (room, game, seat, member, name, bot, player, form, against, players)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                *(table.id, table.roster.game_number, seat, member.id, member.name, member.bot, holders.get(member.id)),
                *(form, opponents_of([each.bot for each in members if each is not member]), len(members)),
            )
            for seat, member in enumerate(members)
        ],
    )


def end_game(db: Connection, table: Table) -> None:
    assert table.game is not None
    roster, places, now = table.roster, placings(table.game.results), time.time()
    db.executemany(
        """UPDATE seats SET place = ?, season = ?, ended = ?, hinted = hinted OR ?, lent = lent OR ?
        WHERE room = ? AND game = ? AND seat = ?""",
        [
            (
                place,
                roster.season,
                now,
                each.hinted == roster.game_number,
                each.lent,
                table.id,
                roster.game_number,
                seat,
            )
            for seat, (place, each) in enumerate(zip(places, map(table.member, roster.seats), strict=True))
        ],
    )


def follow_sheet(db: Connection, sheet: Sheet) -> None:
    """Note how a sheet's last game ended, or forget that again after an undo."""
    number, standing = sheet.earlier + len(sheet.games), sheet.standing
    over = standing.winner is not None
    db.execute("DELETE FROM seats WHERE room = ? AND game >= ?", (sheet.id, number + over))
    if over:
        places, now = sheet_places(sheet.games[-1]), time.time()
        db.executemany(
            """INSERT INTO seats (room, game, seat, name, place, season, ended) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (room, game, seat) DO UPDATE SET place = excluded.place""",
            [
                (sheet.id, number, seat, name, places[seat], sheet.season, now)
                for seat, name in enumerate(standing.players)
            ],
        )
