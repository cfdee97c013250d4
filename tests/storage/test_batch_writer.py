"""Writes that are still waiting must not keep a program from ending."""

import asyncio

import pytest

from thirtyone import Rules
from thirtyone.storage.batch_writer import BatchWriter
from thirtyone.storage.changes import Change
from thirtyone.storage.store import Store
from thirtyone.table.table import Table


def new_table():
    return Change(None, Table.new("browser", Rules()))


@pytest.mark.parametrize("begun", [False, True])
def test_no_write_is_left_waiting_when_the_loop_cancels_its_tasks(tmp_path, begun):
    async def scene(storage):
        writes = [storage.save(new_table())]
        if begun:
            await asyncio.sleep(0)
            writes.append(storage.save(new_table()))
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        _, waiting = await asyncio.wait(writes, timeout=5)
        assert not waiting

    with Store(tmp_path) as store, BatchWriter(store, store) as storage:
        asyncio.run(scene(storage))


def test_closing_finishes_the_write_that_has_begun_and_abandons_the_next(tmp_path, caplog):
    async def scene(store):
        with BatchWriter(store, store) as storage:
            begun = storage.save(new_table())
            await asyncio.sleep(0)
            later = storage.save(new_table())
        await asyncio.wait([begun, later], timeout=5)
        assert begun.result() is None
        assert later.cancelled()

    with Store(tmp_path) as store:
        asyncio.run(scene(store))
    assert not caplog.text
