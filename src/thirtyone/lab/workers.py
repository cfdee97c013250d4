"""Spreads a match or a tournament over threads, processes or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

from thirtyone.lab.child import SAME_HASHES, descendants, end_all
from thirtyone.lab.match import Match, Tally
from thirtyone.lab.playing import play_stretch
from thirtyone.lab.subprocesses import DIED, in_subprocess, leave

CONNECT_SECONDS = 10
# Python refuses a larger pool of processes there.
MOST_ON_WINDOWS = 61

Submit = Callable[..., Future[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_match(match: Match, workers: int, scheduler: str | None = None) -> Generator[Tally, None, None]:
    """Yield each stretch as it is finished. They come in order, so stopping early does not favour short games."""
    workplace = _in_kernel(match, workers, scheduler) if match.in_kernel else in_processes(workers, scheduler)
    with workplace as (submit, width):
        waiting: deque[Future[Tally]] = deque()
        # A job is a tenth of a second's work or less, so that little is lost with a worker.
        games = 8000 if match.in_kernel and not match.has_expert else 24
        size = max(1, min(games // match.players, match.deals // (4 * width)))
        for first in range(0, match.deals, size):
            waiting.append(submit(play_stretch, match, first, min(size, match.deals - first)))
            if len(waiting) >= 4 * width:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def in_processes(workers: int, scheduler: str | None) -> Iterator[tuple[Submit, int]]:
    """Give a way to run jobs, each in a process that runs no other meanwhile, and how many run at once."""
    with _cluster(scheduler) if scheduler else _processes(workers) as (executor, width):
        submit: Submit = executor.submit
        yield partial(submit, in_subprocess) if scheduler else submit, width


@contextmanager
def _in_kernel(match: Match, workers: int, scheduler: str | None) -> Iterator[tuple[Submit, int]]:
    with _cluster(scheduler) if scheduler else _threads(match, workers) as (executor, width):
        yield executor.submit, width


@contextmanager
def _threads(match: Match, workers: int) -> Iterator[tuple[Executor, int]]:
    # Compile here, where Ctrl-C can reach it.
    play_stretch(match, 0, 0)
    executor = ThreadPoolExecutor(workers)
    try:
        yield executor, workers
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _processes(workers: int) -> Iterator[tuple[Executor, int]]:
    workers = min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    others = set(multiprocessing.active_children())
    os.environ.update(SAME_HASHES)
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), begin_worker)
    try:
        yield executor, workers
    except BrokenExecutor:
        raise OSError(DIED) from None
    finally:
        # A bot may be stuck in a loop, so the workers are not waited for.
        for worker in set(multiprocessing.active_children()) - others:
            # The bots are listed first, because nothing leads to them once their worker is gone.
            bots = descendants(worker.pid or 0)
            worker.kill()
            end_all(bots)
        shut_down_killed(executor)


def shut_down_killed(executor: ProcessPoolExecutor, wait: bool = True) -> None:
    """Shut down a pool whose workers have been killed, perhaps halfway through an answer."""
    # The pool waits for the rest of that answer while its own end of the pipe is open, and has no call that closes it.
    if answers := executor._result_queue:
        answers._writer.close()  # type: ignore[attr-defined]
    executor.shutdown(wait)


def begin_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # This keeps what a bot's C libraries and subprocesses print out of the report.
    os.dup2(2, 1)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker with its parent, because it would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        leave()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        raise ValueError("--scheduler needs Dask: install the extra, as in: pip install '.[cluster]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise OSError(f"no Dask scheduler answers at {address}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            print(f"The scheduler has no workers yet. Start one with: dask worker {address}", file=sys.stderr)
            client.wait_for_workers(1)
        try:
            yield client.get_executor(pure=False), max(2, threads)
        except KilledWorker:
            raise OSError("the same games killed several workers in a row: see the workers' logs") from None
        except CancelledError:
            raise OSError(f"the scheduler at {address} went away, or cancelled the match") from None
