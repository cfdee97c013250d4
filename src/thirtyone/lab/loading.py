"""Detects when a Python bot is importing or compiling, which is not counted as thinking."""

import sys
import threading
from collections.abc import Callable
from importlib import machinery
from types import ModuleType
from typing import Any


class Loading:
    """A context manager that calls `on_change(True)` on the main thread's outermost entry, and False on its exit."""

    def __init__(self, on_change: Callable[[bool], None]) -> None:
        self._on_change, self._depth = on_change, 0

    def __enter__(self, *_: object) -> None:
        self._count(1)

    def __exit__(self, *_: object) -> None:
        self._count(-1)

    def _count(self, change: int) -> None:
        if threading.current_thread() is threading.main_thread():
            was_loading = self._depth > 0
            self._depth += change
            if was_loading != (self._depth > 0):
                self._on_change(self._depth > 0)


def install_hooks(loading: Loading) -> None:
    """Run every later import from a file, and every compilation by Numba, inside `loading`."""

    def hooked(loader: Any) -> Any:
        class Hooked(loader):  # type: ignore[misc]
            def create_module(self, spec: machinery.ModuleSpec) -> Any:
                with loading:
                    return super().create_module(spec)

            def exec_module(self, module: ModuleType) -> None:
                with loading:
                    super().exec_module(module)
                if self.name == "numba":
                    _hook_numba(loading)

        return Hooked

    hook = machinery.FileFinder.path_hook(
        (hooked(machinery.ExtensionFileLoader), machinery.EXTENSION_SUFFIXES),
        (hooked(machinery.SourceFileLoader), machinery.SOURCE_SUFFIXES),
        (hooked(machinery.SourcelessFileLoader), machinery.BYTECODE_SUFFIXES),
    )
    sys.path_hooks.insert(0, hook)
    sys.path_importer_cache.clear()


def _hook_numba(loading: Loading) -> None:
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        on_start, on_end = loading.__enter__, loading.__exit__

    # Numba holds this lock while it compiles, and while it loads from its cache.
    event.register("numba:compiler_lock", Listener())
