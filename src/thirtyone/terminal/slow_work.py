"""Bots' moves for the terminal, which does not wait for the expert's search to compile."""

from functools import partial

from thirtyone.bots.builtin import is_slow
from thirtyone.engine.steps import Move
from thirtyone.table.bot_moves import Decision, decide
from thirtyone.worker_process import WorkerProcess


def bot_move(worker: WorkerProcess, decision: Decision) -> Move:
    if not is_slow(decision.level) or decision.seed is not None or decision.view.rules.exchange == "pile":
        # A seeded game must be the same on every run, so its expert does wait for the search.
        return decide(decision, search=True)
    return worker.with_search(partial(decide, decision))
