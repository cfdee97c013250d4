"""Erases a player: what only they used is deleted, and elsewhere a placeholder takes the place of their name."""

import json
from collections.abc import Callable, Container
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import replace

from thirtyone.storage.database import UNREADABLE
from thirtyone.storage.deleting import delete_player, delete_rooms
from thirtyone.storage.errors import Locked
from thirtyone.storage.holdings import rewrite_roster
from thirtyone.storage.rosters import read_roster
from thirtyone.storage.sheets import read_games, rewrite_names
from thirtyone.table.table import BROWSER, Table

Placeholder = Callable[[int], str]


def rooms_with(db: Connection, player: int) -> list[str]:
    """List the rooms in which the player's name may be."""
    query = "SELECT room FROM holdings WHERE player = :player UNION SELECT room FROM seats WHERE player = :player"
    return [room for (room,) in db.execute(query, {"player": player})]


def erase(db: Connection, player: int, rooms: list[str], name: str, placeholder: Placeholder) -> None:
    """Erase a player from these rooms. A sheet knows nobody, so `name` and their names at tables are looked for."""
    held = "SELECT room FROM holdings WHERE player = ? AND kind = 'sheet'"
    sheets = {room for (room,) in db.execute(held, (player,))}
    names = {name, *(each for (each,) in db.execute("SELECT name FROM seats WHERE player = ? AND NOT lent", (player,)))}
    # The tables come first, because they give the names.
    for room in sorted(rooms, key=sheets.__contains__):
        try:
            if room in sheets:
                _erase_from_sheet(db, room, player, {each.casefold() for each in names}, placeholder)
            else:
                names |= _erase_from_table(db, room, player, placeholder)
        except UNREADABLE:
            # A damaged room opens for nobody, and the name may be anywhere in it.
            delete_rooms(db, [room])
    delete_player(db, player)
    db.execute("INSERT OR IGNORE INTO chores VALUES ('scrub')")


def _erase_from_table(db: Connection, room: str, player: int, placeholder: Placeholder) -> set[str]:
    """Give the name under which the player was still at the table, if they were."""
    roster = read_roster(db, room, BROWSER)
    if roster is None:
        return set()
    held = {each for (each,) in db.execute("SELECT member FROM holdings WHERE room = ? AND player = ?", (room, player))}
    seats = db.execute("SELECT game, member, name, bot, player FROM seats WHERE room = ?", (room,)).fetchall()
    played = {member for _, member, _, _, holder in seats if holder == player}
    # A seat that has been handed on is someone else's now, and keeps its name.
    mine = [each for each in roster.members if each.id in held or (each.gone and each.id in played)]
    ids, names = {each.id for each in mine}, {each.name for each in mine if not each.lent}
    # Those who only shared the player's device have no way to open the table.
    at_home = {each.id for each in roster.members if each.holder in ids}
    others = [each for each in roster.members if each.bot is None and each.id not in at_home]
    if not others and all(bot or holder == player or member in at_home for _, member, _, bot, holder in seats):
        delete_rooms(db, [room])
        return names
    taken = {name.casefold() for name in (*(seat[2] for seat in seats), *(each.name for each in roster.members))}
    table = Table(room, BROWSER, roster)
    called = {member: name for _, member, name, *_ in seats} | {each.id: each.name for each in roster.members}
    new_names: dict[str, str] = {}
    for member in sorted(ids | played):
        # Someone who left and joined again under one name keeps one row in the league.
        new_name = new_names.setdefault(called.get(member, ""), _free_name(placeholder, taken, member + 1))
        taken.add(new_name.casefold())
        update = "UPDATE seats SET name = ? WHERE room = ? AND member = ? AND (player = ? OR ?)"
        db.execute(update, (new_name, room, member, player, member in ids))
        if member in ids:
            table = table.with_member(member, name=new_name, face=None).remove(member)
    for game in {game for game, member, *_ in seats if member in ids | played}:
        rows = db.execute("SELECT name FROM seats WHERE room = ? AND game = ? ORDER BY seat", (room, game))
        row = json.dumps([name for (name,) in rows]), room, game
        db.execute("UPDATE games SET players = ? WHERE table_id = ? AND number = ?", row)
    rewrite_roster(db, room, table.roster)
    return names


def _erase_from_sheet(db: Connection, room: str, player: int, names: set[str], placeholder: Placeholder) -> None:
    if not db.execute("SELECT 1 FROM holdings WHERE room = ? AND player != ?", (room, player)).fetchall():
        delete_rooms(db, [room])
        return
    games = read_games(db, room)
    taken = {name.casefold() for game in games.values() for name in game.setup.players}
    new_names: dict[str, str] = {}
    for name in sorted(names & taken):
        new_names[name] = _free_name(placeholder, taken, 1)
        taken.add(new_names[name].casefold())
    for number, game in games.items():
        players = tuple(new_names.get(name.casefold(), name) for name in game.setup.players)
        rewrite_names(db, room, number, replace(game, setup=replace(game.setup, players=players)))


def _free_name(placeholder: Placeholder, taken: Container[str], first: int) -> str:
    return next(name for name in map(placeholder, count(first)) if name.casefold() not in taken)


def scrub(db: Connection, path: Path) -> None:
    """After an erasure, write the file afresh and empty its log, as SQLite leaves deleted bytes in both."""
    if db.execute("SELECT 1 FROM chores WHERE name = 'scrub'").fetchall():
        db.execute("VACUUM")
        [(busy, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise Locked(path)
        db.execute("DELETE FROM chores WHERE name = 'scrub'")
