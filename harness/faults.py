"""Provides steps for `launch` that inject a fault into its process. This imports nothing of the product's."""

import gc
import mimetypes
import os
import signal
import sys
import threading
import warnings
from datetime import date
from functools import partial
from importlib import import_module

# These are seconds of CPU, which a busy machine does not use up, and bytes of memory.
MODEST = {"CPU": 4, "DATA": 150_000_000}

_STARTS_SOMETHING = {"socket.__new__", "subprocess.Popen", "os.fork", "os.posix_spawn", "os.system", "thread"}


def without(*modules):
    """Give a step after which importing these modules fails."""
    return partial(_hide, modules)


def _hide(modules):
    sys.modules.update(dict.fromkeys(modules))


def capped(caps):
    """Give a step after which the system stops the process past these limits, named without their RLIMIT_."""
    if sys.platform != "linux":
        import_module("pytest").skip("only Linux enforces all of these limits")
    return partial(_cap, caps)


def _cap(caps):
    import resource

    for name, cap in caps.items():
        resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (cap, cap))


def as_in_a_browser():
    """Prevent any socket, thread or process from being made, and hide Numba."""
    _hide(["numba", "llvmlite", "multiprocessing", "_multiprocessing"])
    sys.addaudithook(_refuse_to_start)
    # Not every Python has an audit event for a new thread.
    threading.Thread.start = lambda thread: sys.audit("thread")


def _refuse_to_start(event, _):
    if event in _STARTS_SOMETHING:
        raise NotImplementedError(event)


def as_on_windows():
    """Hide Unix's modules and calls, and make relying on the default encoding an error."""
    warnings.filterwarnings("error", category=EncodingWarning, module="thirtyone")
    # These two choose their own parts by system.
    import_module("asyncio")
    import_module("multiprocessing")
    _hide(["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"])
    for name in ("fork", "getuid", "killpg", "sched_getaffinity"):
        vars(os).pop(name, None)


def scripts_taken_for_text():
    """Call `.js` plain text, as some Windows registries do."""
    mimetypes.add_type("text/plain", ".js")


def collecting_by_itself():
    """Prevent Python's garbage collector from being turned off."""
    gc.disable = gc.enable


def heeding_ctrl_c():
    """Restore Ctrl-C, which a process that was started in the background ignores."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def setting(module, name, value):
    """Give a step that sets a module's constant to another value."""
    return partial(_set, module, name, value)


def _set(module, name, value):
    module = import_module(module)
    assert hasattr(module, name), name
    setattr(module, name, value)


def date_in(file):
    """Stand in for today's date, which a test can then change."""
    return date.fromisoformat(file.read_text())
