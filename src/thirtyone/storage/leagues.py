"""Reads a season of a table or of a score sheet."""

from sqlite3 import Connection

from thirtyone.players.league import Placing, Present, league
from thirtyone.protocol.http import League
from thirtyone.storage.rosters import read_roster
from thirtyone.storage.sheets import read_sheet
from thirtyone.table.table import BROWSER


def table_league(db: Connection, room: str, season: int | None) -> League | None:
    roster = read_roster(db, room, BROWSER)
    if roster is None:
        return None
    present = [Present(each.id, each.name, each.bot) for each in roster.members if not each.gone]
    return _league(db, room, season, roster.season, present)


def sheet_league(db: Connection, room: str, season: int | None) -> League | None:
    sheet = read_sheet(db, room)
    if sheet is None:
        return None
    return _league(db, room, season, sheet.season, [Present(None, name, None) for name in sheet.standing.players])


def _league(db: Connection, room: str, season: int | None, seasons: int, present: list[Present]) -> League:
    season = seasons if season is None else season
    rows = db.execute(
        "SELECT game, ended, member, name, bot, place FROM seats WHERE room = ? AND season = ? ORDER BY game, seat",
        (room, season),
    )
    return league(season, seasons, [Placing(*row) for row in rows], present)
