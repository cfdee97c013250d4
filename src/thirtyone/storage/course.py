"""Stores how far each player has got with the course's drills."""

from datetime import date
from sqlite3 import Connection

from thirtyone.players.course import Drilling, after_set
from thirtyone.protocol.course import SkillId
from thirtyone.storage import devices


def drilling(db: Connection, player: int) -> dict[SkillId, Drilling]:
    rows = db.execute("SELECT skill, begun, latest, due, level FROM drills WHERE player = ?", (player,))
    return {
        skill: Drilling(date.fromisoformat(begun), date.fromisoformat(latest), date.fromisoformat(due), level)
        for skill, begun, latest, due, level in rows
    }


def note_set(db: Connection, cookie: str, skill: SkillId, day: date, right: int) -> None:
    player = devices.register_cookie(db, cookie)
    _store(db, player, skill, after_set(drilling(db, player).get(skill), day, right))


def merge(db: Connection, old: int, new: int) -> None:
    """Give a player each skill in which another, who is merged into them, has got further."""
    own = drilling(db, new)
    for skill, theirs in drilling(db, old).items():
        _store(db, new, skill, max(own.get(skill, theirs), theirs, key=lambda each: (each.level, each.latest)))


def _store(db: Connection, player: int, skill: SkillId, state: Drilling) -> None:
    dates = (each.isoformat() for each in (state.begun, state.latest, state.due))
    db.execute("INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)", (player, skill, *dates, state.level))
