"""Runs a programmer's Python file, and makes bots from what it defines."""

import inspect
import linecache
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import unknown

# A file is run once in each process, as it may take long to load.
_modules: dict[tuple[str, bytes], ModuleType] = {}


class NoSuchBot(ValueError):
    """The file is fine, but has no bot of that name."""


def is_loaded(path: str, source: bytes) -> bool:
    return (path, source) in _modules


def bot_in_file(path: str, source: bytes, function: str) -> Bot:
    if not is_loaded(path, source):
        _modules[path, source] = _run(path, source)
    module = _modules[path, source]
    found = getattr(module, function, None)
    if not callable(found):
        own = [name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        raise NoSuchBot(str(unknown("function", function, own)) if own else "the file defines no function")
    return new_player(found)


def new_player(bot: Any) -> Bot:
    """Give a function as it is, and a new instance of a class."""
    return cast(Bot, bot() if inspect.isclass(bot) else bot)


def _run(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"thirtyone_entrant_{Path(path).stem}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    if (folder := str(Path(path).parent)) not in sys.path:
        sys.path.append(folder)
    # This gives tracebacks their lines on a machine that lacks the file.
    linecache.cache[path] = len(source), None, source.decode(errors="replace").splitlines(keepends=True), path
    exec(compile(source, path, "exec"), vars(module))
    return module
