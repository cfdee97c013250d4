"""A player's place in the course: their mark for each skill, and when its next drill is due."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from thirtyone.engine.rules import PRESETS
from thirtyone.players.progress import Played
from thirtyone.protocol.course import SKILLS, Mark, SkillId

# The days to the next set, after each one that is passed. With a new skill each day, the last skill's fourth set falls
# on the fourteenth day.
INTERVALS = 2, 3, 4, 14, 30
LEVELS = 4
PASS_MARK = 4
# A mark goes by this many of the latest games, and needs this many decisions that tested its skill.
MARKED_GAMES, ENOUGH_TESTS = 30, 6


class Drilling(NamedTuple):
    """A skill that the player has begun to drill."""

    begun: date
    latest: date  # of a set that counted
    due: date
    level: int


def after_set(before: Drilling | None, day: date, right: int) -> Drilling:
    """Return a skill's state after a set. Only the first of a day counts, so a repeated report changes nothing."""
    if before and day <= before.latest:
        return before
    begun, _, due, level = before or Drilling(day, day, day, 0)
    if right < PASS_MARK:
        return Drilling(begun, day, day + timedelta(days=1), max(0, level - 1))
    if day < due:
        return Drilling(begun, day, due, level)
    return Drilling(begun, day, day + timedelta(days=INTERVALS[level]), min(level + 1, LEVELS))


def due_dates(drilling: Mapping[SkillId, Drilling], today: date) -> dict[SkillId, date]:
    """Return when each skill is next due. Those that are not begun follow one a day."""
    first = max([today, *(each.begun + timedelta(days=1) for each in drilling.values())])
    new = [skill for skill in SKILLS if skill not in drilling]
    return {
        skill: drilling[skill].due if skill in drilling else first + timedelta(days=new.index(skill))
        for skill in SKILLS
    }


def marks(games: Sequence[Played], exchange: str) -> dict[SkillId, Mark | None]:
    """Return the marks from the latest games without hints, of those with a pile or of those with a widow."""
    alike = [game for game in games if not game.hinted and PRESETS[game.form].exchange == exchange]
    habits = [game.skill.habits for game in alike if game.skill][-MARKED_GAMES:]
    found: dict[SkillId, Mark | None] = {}
    for skill in SKILLS:
        tallies = [each[skill] for each in habits if skill in each]
        tested, wrong = sum(each.chances for each in tallies), sum(each.mistakes for each in tallies)
        found[skill] = Mark(tested - wrong, tested) if tested >= ENOUGH_TESTS else None
    return found
