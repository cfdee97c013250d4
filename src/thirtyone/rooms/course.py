"""Answers the calls about the course and the knock chart."""

import time
from datetime import date
from functools import partial
from sqlite3 import Connection

from thirtyone.coach.course_rules import maxims
from thirtyone.coach.knock_charts import stored_chart
from thirtyone.engine.rules import MIN_PLAYERS, Rules
from thirtyone.players.course import LEVELS, due_dates, marks
from thirtyone.players.streak import read_local_date
from thirtyone.protocol.coach import Puzzle
from thirtyone.protocol.course import SET_SIZE, AskCourse, AskDrill, AskKnock, Course, CourseSkill, KnockValue
from thirtyone.protocol.views import rulebook
from thirtyone.rooms import jobs
from thirtyone.rooms.practice import judge_some
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.worker import Worker, result_of
from thirtyone.storage import progress
from thirtyone.storage.course import drilling


async def course_of(rooms: RoomRegistry, player: int, request: AskCourse) -> Course:
    today = read_local_date(request.date, time.time())
    if request.judge:
        await judge_some(rooms, player)
    return await rooms.storage.read(_course, player, request.preset, today)


def _course(db: Connection, player: int, preset: str, today: date) -> Course:
    rules = Rules.preset(preset)
    begun, marked = drilling(db, player)[preset], marks(progress.played(db, player), rules.exchange)
    waits = {skill: max(0, (due - today).days) for skill, due in due_dates(begun, today).items()}
    skills = [
        CourseSkill(skill, name, text, marked[skill], begun[skill].level if skill in begun else 0, waits[skill])
        for skill, (name, text) in maxims(rules).items()
    ]
    unjudged, mistakes = progress.count_unjudged(db, player), progress.count_mistakes(db, player)
    return Course(rulebook(rules, MIN_PLAYERS), skills, LEVELS, SET_SIZE, unjudged, mistakes)


def next_drill_date(db: Connection, player: int) -> str | None:
    """Return the date of the player's next drill in the course that they last drilled, or None if there is none."""
    courses = drilling(db, player).values()
    begun = max(courses, key=lambda skills: max(each.latest for each in skills.values()), default=None)
    return min(due_dates(begun, date.min).values()).isoformat() if begun else None


async def drill(worker: Worker, request: AskDrill) -> Puzzle:
    job = partial(jobs.drill, request.preset, request.skill, request.seed, request.number)
    return await result_of(worker, job)


async def knock_value(worker: Worker, request: AskKnock) -> KnockValue:
    rules = Rules.from_dict(request.rules)
    if request.lap > rules.lap_limit:
        return KnockValue(None)
    if request.lap <= len(stored := stored_chart(rules, request.players)):
        return KnockValue(stored[request.lap - 1])
    return KnockValue(await worker.run(lambda: partial(jobs.knock_from, rules, request.players, request.lap)))
