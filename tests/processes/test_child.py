"""Whatever a child does, its parent is not held up, and the child does not outlive it."""

import gc
import signal
import subprocess
import sys

import psutil
import pytest

from harness.processes import has_ended, wait_until
from thirtyone.processes.child import Child, ChildDied

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and process groups")
STUBBORN = "import os, signal; signal.signal(15, signal.SIG_IGN); print(os.getpid(), flush=True); sum(range(10**15))"


def python(code):
    return Child([sys.executable, "-u", "-c", code], lambda pipe: pipe.readline(), capture=True)


def test_answers_come_in_order_and_then_the_exit_status():
    child = python("import sys; print(input()); print(input()); print('oh', file=sys.stderr); sys.exit(7)")
    answers = [child.send(request) for request in (b"1\n", b"2\n", b"3\n")]
    assert [int(child.wait(answer)) for answer in answers[:2]] == [1, 2]
    with pytest.raises(ChildDied, match="7"):
        child.wait(answers[2])
    child.kill()
    assert child.printed().split() == ["oh"]


def test_a_child_that_does_not_read_can_be_timed_out_and_killed():
    child = python("import time; time.sleep(3600)")
    answers = [child.send(bytes(10**7)), child.send(b"")]
    with pytest.raises(TimeoutError):
        child.wait(answers[0], 0.1)
    child.kill()
    assert all(isinstance(answer.exception(120), ChildDied) for answer in answers)


@posix
def test_a_program_is_started_by_the_path_that_was_found(monkeypatch):
    """Windows finds `npx.cmd` for "npx" in `shutil.which`, but not when it starts a process."""
    monkeypatch.setattr("shutil.which", {"short-name": sys.executable}.get)
    child = Child(["short-name", "-c", "print(31)"], lambda pipe: pipe.readline())
    assert int(child.wait(child.send(b""))) == 31


def test_the_memory_of_helpers_counts_even_while_nobody_waits():
    helper = "import time; kept = b'x' * 200_000_000; time.sleep(3600)"
    code = (
        f"import os, subprocess, sys; print(os.getpid()); input(); subprocess.run([sys.executable, '-c', {helper!r}])"
    )
    child = Child([sys.executable, "-u", "-c", code], lambda pipe: pipe.readline(), megabytes=100)
    process = psutil.Process(int(child.wait(child.send(b""))))
    answer = child.send(b"\n")
    wait_until(lambda: has_ended(process))
    with pytest.raises(ChildDied, match="100 MB"):
        child.wait(answer)


def test_a_child_is_killed_when_it_is_collected():
    child = python(STUBBORN)
    process = psutil.Process(int(child.wait(child.send(b""))))
    del child
    gc.collect()
    assert has_ended(process)


@posix
@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_a_child_ends_however_its_parent_does(how):
    code = "import sys; from thirtyone.processes.lifetime import start; start(sys.argv[1:]).wait()"
    command = [sys.executable, "-c", code, sys.executable, "-c", STUBBORN]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        wait_until(lambda: psutil.Process(parent.pid).status() == psutil.STATUS_SLEEPING)
        parent.send_signal(getattr(signal, how))
    wait_until(lambda: has_ended(child))


def test_all_answers_that_were_written_before_an_exit_are_read():
    child = python("import os; print(os.getpid()); input(); print(1); print(2)")
    process = psutil.Process(int(child.wait(child.send(b""))))
    first = child.send(b"\n")
    wait_until(lambda: has_ended(process))
    assert [int(child.wait(first)), int(child.wait(child.send(b"")))] == [1, 2]
