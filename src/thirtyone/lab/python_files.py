"""Loads a user's Python file as a bot. This changes the whole process, so each such bot needs a process of its own."""

import inspect
import linecache
import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import unknown
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.lab.entrants import PythonFile
from thirtyone.lab.errors import CannotStart, NoSuchFunction
from thirtyone.lab.failures import raised
from thirtyone.lab.loading import Loading, install_hooks


class PythonBot:
    """A bot's file, loaded into this process. `on_loading` is told when it starts and stops importing or compiling."""

    def __init__(self, file: PythonFile, on_loading: Callable[[bool], None]) -> None:
        self._loading = Loading(on_loading)
        install_hooks(self._loading)
        _seed_libraries(0)
        try:
            with self._loading:
                self._bot = _find(_run(file), file.function)
                new_player(self._bot)
        except NoSuchFunction:
            raise
        except BaseException as error:
            failure = raised(error)
            raise CannotStart("could not be loaded", failure.details, f"it {failure}") from None

    def for_seat(self, seed: int) -> Bot:
        """Return the player of one seat in one game. Its first move seeds `random` and instantiates a class."""
        player = None

        def bot(view: View) -> Move | str:
            nonlocal player
            if player is None:
                _seed_libraries(seed)
                with self._loading:
                    player = new_player(self._bot)
            return player(view)

        return bot


def new_player(bot: Any) -> Bot:
    """Return a function unchanged, or a new instance of a class."""
    return cast(Bot, bot() if inspect.isclass(bot) else bot)


def _seed_libraries(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed >> 32)


def _find(module: ModuleType, function: str) -> Any:
    if callable(found := getattr(module, function, None)):
        return found
    own = [name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
    raise NoSuchFunction(str(unknown("function", function, own)) if own else "the file defines no function")


def _run(file: PythonFile) -> ModuleType:
    """Run a file as `python FILE` would in the file's folder, but not as `__main__`."""
    path, source, folder, stem = file.path, file.source, Path(file.path).parent, Path(file.path).stem
    # A cluster's worker may have no such folder.
    with suppress(OSError):
        os.chdir(folder)
    sys.argv = [path]
    # A classmate's `statistics.py` must not hide Python's own.
    sys.path.insert(0 if file.own_folder else len(sys.path), str(folder))
    module = ModuleType(stem if file.own_folder and stem not in sys.modules else f"thirtyone_entrant_{stem}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    # This gives tracebacks their lines on a machine that lacks the file.
    linecache.cache[path] = len(source), None, source.decode(errors="replace").splitlines(keepends=True), path
    exec(compile(source, path, "exec"), vars(module))
    return module
