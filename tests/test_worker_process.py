"""The real worker process, with jobs that kill it, hang it or go on for ever."""

import asyncio
import os
import sys
import time
from contextlib import aclosing
from functools import partial
from itertools import repeat
from operator import truediv

import psutil
import pytest

from harness.jobs import count_and_fail, count_endless, endless, stall_in_mid_answer
from harness.processes import job_processes, wait_until
from thirtyone import worker_process
from thirtyone.rooms.worker import WorkerFailed
from thirtyone.worker_process import WorkerProcess


@pytest.fixture
def worker():
    others = job_processes()
    with WorkerProcess() as worker:
        yield worker
    assert job_processes() == others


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
    assert any(record.levelname == "ERROR" for record in caplog.records)


def test_a_worker_that_hangs_is_replaced():
    with WorkerProcess(timeout=4) as worker:
        assert asyncio.run(worker.run(in_turn(partial(time.sleep, 3600), partial(abs, -1)))) == 1


def test_a_worker_that_is_killed_in_mid_answer_is_replaced(tmp_path):
    async def scene(sign):
        job = asyncio.create_task(worker.run(in_turn(partial(stall_in_mid_answer, sign), partial(abs, -1))))
        psutil.Process(int(await asyncio.to_thread(wait_until, lambda: sign.exists() and sign.read_text()))).kill()
        assert await asyncio.wait_for(job, 120) == 1

    with WorkerProcess(timeout=3600) as worker:
        asyncio.run(scene(tmp_path / "stalled"))


def test_endless_jobs_let_short_ones_through_and_can_be_dropped(worker):
    async def follow(begun):
        async with aclosing(worker.stream(lambda: endless)) as batches:
            async for _ in batches:
                begun.set()

    async def scene():
        begun = [asyncio.Event() for _ in range(6)]
        tasks = [asyncio.create_task(follow(event)) for event in begun]
        await asyncio.gather(*(event.wait() for event in begun))
        assert await worker.run(lambda: count_endless) == 6
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        assert await worker.run(lambda: count_endless) == 0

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


def test_a_search_that_cannot_be_compiled_is_given_up(worker, monkeypatch, tmp_path):
    others, attempts = job_processes(), tmp_path / "attempts"
    monkeypatch.setattr(worker_process, "precompile", partial(count_and_fail, attempts))
    # One call starts a process, and a later one clears it away. So two calls with no process mean that it gave up.
    wait_until(lambda: all(not worker.can_search() and job_processes() == others for _ in range(2)))
    assert len(attempts.read_text()) == worker_process.ATTEMPTS


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
def test_ctrl_c_does_not_reach_the_worker(worker):
    assert asyncio.run(worker.run(lambda: os.getpgrp)) != os.getpgrp()
