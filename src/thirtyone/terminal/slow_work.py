"""Gets bots' moves and hints for the terminal, without waiting for the expert's search to be compiled."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from thirtyone.coach.shapes import Advice
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.rooms import jobs
from thirtyone.table.bot_moves import Decision, decide
from thirtyone.worker_process import WorkerProcess

T = TypeVar("T")


def bot_move(worker: WorkerProcess, decision: Decision) -> Move:
    if decision.level != "expert" or decision.seed is not None:
        # A seeded game must be the same on every run, so its expert does wait for the search.
        return decide(decision, search=True)
    return _answer(worker, partial(decide, decision), decision.view)


def hint(worker: WorkerProcess, view: View) -> Advice:
    return _answer(worker, partial(jobs.hint, view), view)


def _answer(worker: WorkerProcess, job: Callable[[bool], T], view: View) -> T:
    return worker.with_search(job) if view.rules.exchange == "widow" else job(False)
