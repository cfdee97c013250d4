"""Spreads a match or a tournament over threads, processes or a Dask cluster."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import Any

from thirtyone.lab.match import Match, Tally
from thirtyone.lab.playing import in_kernel, in_worker
from thirtyone.processes.child import ChildDied
from thirtyone.processes.jobs import ProcessPool

CONNECT_SECONDS = 10

Submit = Callable[..., Future[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_match(match: Match, workers: int, scheduler: str | None = None) -> Generator[Tally, None, None]:
    """Yield the tally of each chunk of deals. They come in order, so stopping early does not favour short games."""
    if match.in_kernel and not scheduler:
        # Compile in this thread, where Ctrl-C can reach it.
        in_kernel(match, 0, 0)
    pool, play = (in_threads, in_kernel) if match.in_kernel else (in_processes, in_worker)
    with pool(workers, scheduler) as (submit, width):
        waiting: deque[Future[Tally]] = deque()
        # A job is a tenth of a second's work or less, so that little is lost with a worker.
        games = 8000 if match.in_kernel and not match.uses_net else 24
        size = max(1, min(games // match.players, match.deals // (4 * width)))
        for first in range(0, match.deals, size):
            waiting.append(submit(play, match, first, min(size, match.deals - first)))
            if len(waiting) >= 4 * width:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def in_threads(workers: int, scheduler: str | None) -> Iterator[tuple[Submit, int]]:
    """Yield a function that submits a job to a thread, here or on a cluster, and how many jobs run at once."""
    if scheduler:
        with _cluster(scheduler) as (executor, width):
            yield executor.submit, width
        return
    threads = ThreadPoolExecutor(workers)
    try:
        yield threads.submit, workers
    finally:
        threads.shutdown(cancel_futures=True)


@contextmanager
def in_processes(workers: int, scheduler: str | None) -> Iterator[tuple[Submit, int]]:
    """Like `in_threads`, but each thread passes its jobs to a process that is new for this run."""
    # The pool closes first, because a thread may be waiting for a bot that is stuck in a loop.
    with in_threads(workers, scheduler) as (submit, width), closing(ProcessPool()) as pool:
        try:
            yield partial(submit, _on_cluster, os.urandom(8)) if scheduler else partial(submit, pool.call), width
        except ChildDied:
            raise OSError("a worker process died: a bot ended it, crashed it or ran out of memory") from None


def _on_cluster(run: bytes, function: Callable[..., object], *arguments: object) -> Any:
    return _cluster_pool(run).call(function, *arguments)


@lru_cache(maxsize=2)
def _cluster_pool(run: bytes) -> ProcessPool:
    """Return a Dask worker's pool for one run. The pools of older runs are collected, which kills their processes."""
    return ProcessPool()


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
