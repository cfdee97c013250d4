"""Reads a season of a table or of a score sheet."""

from sqlite3 import Connection

from thirtyone.players.league import Participant, Placing, league
from thirtyone.protocol.calls import League
from thirtyone.storage.names import room_names
from thirtyone.storage.rosters import read_roster
from thirtyone.storage.sheets import read_sheet


def table_league(db: Connection, room: str, season: int | None) -> League | None:
    roster = read_roster(db, room)
    if roster is None:
        return None
    present, gone = (
        [Participant(m.id, m.name, m.bot, m.player, m.device_of) for m in roster.members if m.gone == left]
        for left in (False, True)
    )
    return _league(db, room, season, roster.season, present, gone)


def sheet_league(db: Connection, room: str, season: int | None) -> League | None:
    sheet = read_sheet(db, room)
    if sheet is None:
        return None
    return _league(db, room, season, sheet.season, [Participant(None, name) for name in sheet.ledger.players], [])


def _league(
    db: Connection, room: str, season: int | None, seasons: int, present: list[Participant], gone: list[Participant]
) -> League:
    season = seasons if season is None else season
    rows = db.execute(
        """SELECT game, ended, place, absent, member, name, bot, player, device_of FROM seats
        WHERE room = ? AND season = ? ORDER BY game, seat""",
        (room, season),
    )
    texts = room_names(db, room)
    placings = [
        Placing(game, ended, place, bool(absent), Participant(member, texts[name], *rest))
        for game, ended, place, absent, member, name, *rest in rows
    ]
    return league(season, seasons, placings, present, gone)
