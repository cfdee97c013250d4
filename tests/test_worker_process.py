"""The real worker process, with jobs that kill it, hang it or go on for ever."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import BrokenExecutor
from contextlib import aclosing, contextmanager
from functools import partial
from itertools import count, repeat
from operator import truediv

import pytest

from harness.faults import stalling_in_mid_answer
from harness.processes import wait_until
from harness.servers import count_long_jobs
from thirtyone import worker_process
from thirtyone.rooms.worker import WorkerFailed
from thirtyone.worker_process import WorkerProcess


@pytest.fixture
def worker():
    others = multiprocessing.active_children()
    with WorkerProcess() as worker:
        yield worker
    assert multiprocessing.active_children() == others


def in_turn(*jobs):
    """Makes each job once, and then the last again and again."""
    return partial(next, iter([*jobs, *repeat(jobs[-1], 9)]))


def test_a_job_runs_in_another_process_and_its_error_comes_back(worker):
    async def scene():
        first = await worker.run(lambda: os.getpid)
        with pytest.raises(ZeroDivisionError):
            await worker.run(lambda: partial(truediv, 1, 0))
        assert os.getpid() != first == await worker.run(lambda: os.getpid)

    asyncio.run(scene())


def test_a_worker_that_dies_is_replaced_and_a_job_that_always_kills_it_is_given_up(worker, caplog):
    async def scene():
        first = await worker.run(lambda: os.getpid)
        assert await worker.run(in_turn(partial(os._exit, 1), os.getpid)) != first
        with pytest.raises(WorkerFailed):
            await worker.run(lambda: partial(os._exit, 1))
        assert await worker.run(lambda: partial(abs, -1)) == 1

    asyncio.run(scene())
    assert "another takes its place" in caplog.text


def test_a_worker_that_hangs_is_replaced():
    with WorkerProcess(patience=4) as worker:
        assert asyncio.run(worker.run(in_turn(partial(time.sleep, 3600), partial(abs, -1)))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="writes to a pipe as a file")
def test_stopping_does_not_wait_for_the_rest_of_a_half_sent_answer(tmp_path):
    pool = worker_process._Pool(partial(stalling_in_mid_answer, tmp_path / "stalled"))
    wait_until((tmp_path / "stalled").exists)
    pool.kill(wait=True)
    assert isinstance(pool.first.exception(), BrokenExecutor)


def test_endless_jobs_let_short_ones_through_and_can_be_dropped(worker):
    async def endless(begun):
        async with aclosing(worker.stream(lambda: count)) as batches:
            async for _ in batches:
                begun.set()

    async def scene():
        begun = [asyncio.Event() for _ in range(6)]
        tasks = [asyncio.create_task(endless(event)) for event in begun]
        await asyncio.gather(*(event.wait() for event in begun))
        assert await worker.run(lambda: count_long_jobs) == 6
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        assert await worker.run(lambda: count_long_jobs) == 0

    asyncio.run(scene())


def test_a_long_job_that_is_lost_is_made_again(worker):
    async def scene():
        batches = []
        async for batch in worker.stream(in_turn(partial(repeat, "first"), partial(iter, ["second"]))):
            if not batches:
                await worker.run(in_turn(partial(os._exit, 1), os.getpid))
            batches.append(set(batch))
        assert batches == [{"first"}, {"second"}]

    asyncio.run(scene())


def test_jobs_are_answered_while_the_search_gets_ready_and_then_by_the_process_that_has_it(worker):
    async def scene():
        assert not worker.can_search()
        plain = await worker.run(lambda: os.getpid)
        async with asyncio.timeout(300):
            while not worker.can_search():
                await asyncio.sleep(0.05)
        assert await worker.run(lambda: os.getpid) != plain
        assert worker.with_search(str) == "True"
        await worker.run(in_turn(partial(os._exit, 1), os.getpid))
        assert worker.with_search(str) == "False"

    asyncio.run(scene())


def test_a_search_that_cannot_be_compiled_is_given_up(worker, monkeypatch):
    monkeypatch.setattr(worker_process, "_compile_quietly", partial(truediv, 1, 0))
    attempts = set()
    while not worker.can_search() and (worker._compiling or worker._compiles_left):
        attempts.add(worker._compiling)
        time.sleep(0.02)
    assert not worker.can_search()
    assert len(attempts - {None}) == worker_process.ATTEMPTS


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold a signal back")
def test_ctrl_c_does_not_reach_a_process_that_is_still_starting(worker):
    others = set(multiprocessing.active_children())
    # A test run in the background inherits an ignored Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        worker.can_search()
    finally:
        signal.signal(signal.SIGINT, before)
    [process] = set(multiprocessing.active_children()) - others
    os.kill(process.pid, signal.SIGINT)
    time.sleep(1)
    assert process.is_alive()


def test_ctrl_c_as_a_process_is_started_leaves_none_behind(worker, monkeypatch):
    @contextmanager
    def interrupted():
        yield
        raise KeyboardInterrupt

    monkeypatch.setattr(worker_process, "_ctrl_c_held", interrupted)
    with pytest.raises(KeyboardInterrupt):
        worker.can_search()
