"""Runs a command as a process of its own, for tests that signal it or read its real output."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil


@contextmanager
def started(line):
    command = [sys.executable, "-m", "thirtyone", *line.split()]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def figures(text):
    """Read a JSON report, without what differs between runs."""
    return json.loads(text) | {"seconds": None}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def job_processes(pid=None):
    """Return the live worker processes of a process, by default this one."""
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            found += [child] if "thirtyone.processes.jobs" in child.cmdline() else []
    return found
