"""The contents of a player's download. It leaves out their tokens."""

from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

import msgspec

from thirtyone.evening.frames import frame_evening
from thirtyone.storage.course import drilling
from thirtyone.storage.daily import tries_of
from thirtyone.storage.database import UNREADABLE
from thirtyone.storage.evenings import read_evening, read_sheets
from thirtyone.storage.memberships import Role
from thirtyone.storage.names import room_names
from thirtyone.storage.players import Player
from thirtyone.storage.rosters import member_name
from thirtyone.storage.sheets import read_games

Plain = dict[str, Any]


def about(db: Connection, me: Player) -> tuple[Plain, list[Plain]]:
    """Return everything but the games, and the finished games without their records."""
    query = "SELECT kind, room, member, seen FROM memberships WHERE player = ? AND role = ? ORDER BY seen"
    rows = db.execute(query, (me.id, Role.CURRENT))
    held = [(kind, {"id": room, "seen": _time(seen)}, member) for kind, room, member, seen in rows.fetchall()]
    mistakes = db.execute("SELECT room, game, position, cost FROM mistakes WHERE player = ?", (me.id,))
    kept = {
        "seen": _time(me.seen) if me.id else None,
        "devices": me.devices,
        "notifications": _subscriptions(db, me.id),
        "daily": me.streak._asdict(),
        "daily_tries": [{"date": day, **tries._asdict()} for day, tries in tries_of(db, me.id).items()],
        **{
            name: [room | _contents(db, kind, room["id"], member) for kind, room, member in held if kind == listed]
            for name, listed in (("tables", "table"), ("sheets", "sheet"), ("tournaments", "evening"))
        },
        "to_practise": [dict(zip(("table", "game", "position", "cost"), row, strict=True)) for row in mistakes],
        "course": {
            preset: {skill: state._asdict() for skill, state in skills.items()}
            for preset, skills in drilling(db, me.id).items()
        },
    }
    rows = db.execute(
        """SELECT room AS "table", game, seat, name, ended, form, against, players, place, hinted, lent, skill, deeds
        FROM seats WHERE player = ? AND ended IS NOT NULL ORDER BY ended""",
        (me.id,),
    )
    return kept, [
        _game(db, {column[0]: value for column, value in zip(rows.description, row, strict=True)}) for row in rows
    ]


def _subscriptions(db: Connection, player: int) -> list[Plain]:
    rows = db.execute(
        """SELECT service, language, zone, made FROM subscriptions
        WHERE cookie IN (SELECT token FROM devices WHERE player = ? AND room = '') ORDER BY id""",
        (player,),
    )
    return [{"service": host, "language": code, "zone": zone, "since": _time(made)} for host, code, zone, made in rows]


def _game(db: Connection, row: Plain) -> Plain:
    row["name"] = room_names(db, row["table"]).get(row["name"], "")
    flags = {"hinted": bool(row["hinted"]), "lent": bool(row["lent"])}
    figures = {name: msgspec.json.decode(row[name] or "null") for name in ("skill", "deeds")}
    return row | flags | figures | {"ended": _time(row["ended"])}


def _contents(db: Connection, kind: str, room: str, member: int) -> Plain:
    """One damaged room must not keep the rest of a player's data from them."""
    try:
        if kind == "table":
            return {"name": member_name(db, room, member)}
        if kind == "sheet":
            return {"games": [game for game in read_games(db, room) if game.winner is not None]}
        return _evening(db, room)
    except UNREADABLE:
        return {"damaged": True}


def _evening(db: Connection, room: str) -> Plain:
    evening = read_evening(db, room)
    assert evening is not None
    frame = frame_evening(evening, read_sheets(db, room))
    return {name: getattr(frame, name) for name in ("title", "plan", "people", "stages", "standings")}


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC)
