"""Jobs for the worker. They may run in another process, so their arguments and results must be picklable."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from thirtyone.engine.rules import Rules
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.game.game import replaying, steps_since
from thirtyone.players.deeds import Deeds, deeds_of
from thirtyone.players.replay import replaying_round
from thirtyone.protocol.advice import Advice
from thirtyone.protocol.calls import ReplayedRound
from thirtyone.protocol.coach import Puzzle, Review, Skill
from thirtyone.protocol.course import SkillId
from thirtyone.protocol.table import RemarkFrame
from thirtyone.table.bot_moves import decide, play_for_mover
from thirtyone.table.table import Table


def hint(view: View) -> Advice:
    # The coach is imported late, so that only the process which runs it loads the expert.
    from thirtyone.coach.advice import advise

    return advise(view)


def play_out(table: Table, record: dict[str, Any], search: bool) -> Iterator[list[str] | None]:
    """Yield each remaining move of the game in `record`, with the chance steps that follow it."""
    game = yield from replaying(record, table.seed)
    table = table._replace(game=game)
    while table.in_play:
        position, table = table.position, play_for_mover(table, partial(decide, search=search))
        assert table.game is not None
        yield [str(step) for step in steps_since(table.game, position)]


def is_finished(record: dict[str, Any]) -> Iterator[bool | None]:
    """Yield whether the record is of a whole game."""
    try:
        game = yield from replaying(record)
    except ValueError:
        yield False
    else:
        yield game.winner is not None and len(game.log) == len(record["log"])


def review(record: dict[str, Any], seat: int, by_name: bool) -> Iterator[float | Review]:
    from thirtyone.coach.review import reviewing

    yield (yield from reviewing(record, seat, by_name))


def replay_round(record: dict[str, Any], number: int) -> Iterator[ReplayedRound | None]:
    yield (yield from replaying_round(record, number))


def judge(record: dict[str, Any], seat: int, own: list[bool]) -> Iterator[tuple[Skill, dict[int, float]] | None]:
    from thirtyone.coach.skill import judging

    yield (yield from judging(record, seat, own))


def count_deeds(record: dict[str, Any], seat: int) -> Iterator[Deeds | None]:
    game = yield from replaying(record)
    yield deeds_of(game.rules, game.results, seat)


def exercise(record: dict[str, Any], position: int) -> Puzzle | None:
    from thirtyone.coach import skill

    return skill.exercise(record, position)


def puzzle(view: View) -> Puzzle:
    from thirtyone.coach.review import puzzle_for
    from thirtyone.coach.verdict import Verdict

    return puzzle_for(Verdict(view))


def drill(preset: str, skill: SkillId, seed: int, number: int) -> Iterator[Puzzle | None]:
    from thirtyone.coach.drills import finding

    yield (yield from finding(preset, skill, seed, number))


def knock_from(rules: Rules, players: int, lap: int) -> float | None:
    from thirtyone.coach import odds

    return odds.knock_from(rules, players, lap)


def remark(played: list[tuple[View, Move]]) -> RemarkFrame:
    from thirtyone.coach import remarks

    return remarks.remark_on(played)
