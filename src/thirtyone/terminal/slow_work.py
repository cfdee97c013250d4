"""Gets bots' moves for the terminal, without waiting for the expert's search to be compiled."""

from functools import partial

from thirtyone.engine.steps import Move
from thirtyone.table.bot_moves import Decision, decide
from thirtyone.worker_process import WorkerProcess


def bot_move(worker: WorkerProcess, decision: Decision) -> Move:
    if decision.level != "expert" or decision.seed is not None or decision.view.rules.exchange == "pile":
        # A seeded game must be the same on every run, so its expert does wait for the search.
        return decide(decision, search=True)
    return worker.with_search(partial(decide, decision))
