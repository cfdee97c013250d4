"""Judges and counts a player's tries at the daily puzzle."""

import time
from datetime import date
from functools import partial

from thirtyone.coach.daily import daily_view
from thirtyone.engine.rules import PRESETS
from thirtyone.players.streak import Tries, read_local_date
from thirtyone.protocol.coach import Puzzle
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.player import AskDaily, Daily
from thirtyone.protocol.views import frame_round, rulebook
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import jobs
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.storage import daily, players
from thirtyone.storage.players import Player


async def play_daily(rooms: RoomRegistry, me: Player, cookie: str | None, request: AskDaily, site: str | None) -> Daily:
    """Without a cookie nothing is stored, and the request's own answers are all that count."""
    day, streak = read_local_date(request.date, time.time()), me.streak
    if request.preset not in PRESETS:
        raise Refused("bad_message", f"The presets are {', '.join(PRESETS)}")
    tries, puzzle = (await rooms.storage.read(daily.tries_of, me.id)).get(day, Tries(request.preset)), None
    new = tuple(answer for answer in request.tried if answer not in tries.answers)
    if new and tries.preset == request.preset:
        puzzle = await _puzzle(rooms, request.preset, day)
        if not puzzle.answers.keys() >= set(new):
            raise Refused("bad_message", "That is no answer to this puzzle")
        right = {answer for answer, choice in puzzle.answers.items() if choice.sound}
        if cookie:
            sent = Tries(request.preset, new)
            tries, streak = await rooms.storage.write(players.try_daily, hashed(cookie), day, sent, right)
        else:
            tries = tries.after(new, right)
    # Another device may have begun the day in another game meanwhile.
    if tries.is_over and not (puzzle and tries.preset == request.preset):
        puzzle = await _puzzle(rooms, tries.preset, day)
    view = daily_view(tries.preset, day)
    return Daily(
        rules=rulebook(view.rules, len(view.players), tries.preset),
        view=frame_round(view),
        tried=tries.answers,
        puzzle=puzzle if tries.is_over else None,
        solved=tries.solved,
        streak=streak.on(day),
        best_streak=streak.best,
        site=site,
    )


async def _puzzle(rooms: RoomRegistry, preset: str, day: date) -> Puzzle:
    return await rooms.worker.run(lambda: partial(jobs.puzzle, daily_view(preset, day)))
