"""Reads the bots of a match: built-in ones, and those from a programmer's own file."""

import inspect
import linecache
import sys
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from thirtyone.bots.builtin import Bot, Builtin, chosen_weights, expert_bot, get_bot, read_bot
from thirtyone.engine.errors import unknown
from thirtyone.engine.rules import Rules

if TYPE_CHECKING:
    from thirtyone.expert.net import Weights

MAX_SOURCE_BYTES = 5_000_000

_modules: dict[tuple[str | None, bytes], ModuleType] = {}


class NoSuchBot(ValueError):
    """The file is fine, but has no bot of that name."""


class Entrant(NamedTuple):
    """One bot of a match. Its source or weights go with it, so that a worker on another machine needs no copy."""

    name: str
    path: str | None = None
    source: bytes = b""
    weights: "Weights | None" = None

    @property
    def builtin(self) -> Builtin | None:
        """The built-in bot that this is, or None if it comes from a file."""
        return None if self.path else read_bot("expert" if self.weights else self.name)

    @property
    def short_name(self) -> str:
        """A name to show to other players, which tells nothing of this machine's folders."""
        return self.builtin.name if self.builtin else Path(self.path or "").stem

    def for_rules(self, rules: Rules) -> "Entrant":
        """Keep only the weights that these rules need, which halves what is sent to a worker with each job."""
        return self._replace(weights=self.weights.only(rules.exchange)) if self.weights else self

    @property
    def is_loaded(self) -> bool:
        return (self.path, self.source) in _modules

    def make(self, seed: int) -> Bot:
        """Make a bot for one game. A class gives each game and seat an instance of its own."""
        if self.weights:
            return expert_bot(self.weights)
        if self.path is None:
            return get_bot(self.name, seed)
        if not self.is_loaded:
            _modules[self.path, self.source] = _run(self.path, self.source)
        module, attribute = _modules[self.path, self.source], self.name.rpartition(":")[2]
        found: Any = getattr(module, attribute, None)
        if not callable(found):
            own = [name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
            raise NoSuchBot(
                f"{self.name}: {str(unknown('function', attribute, own)) if own else 'the file defines no function'}"
            )
        return cast(Bot, found() if inspect.isclass(found) else found)


def read_entrant(text: str) -> Entrant:
    """Read a built-in name, "expert:FOLDER" or "file.py:name"."""
    if weights := chosen_weights(text):
        return Entrant(f"expert:{weights.folder}", weights=weights)
    text = text.strip()
    if text.lower().endswith(".py"):
        raise ValueError(f"name the function as well, as in {text}:play")
    file, _, function = text.rpartition(":")
    if not file.lower().endswith(".py"):
        if function.isidentifier() and file:
            raise ValueError(f"a bot of your own is named by its file, as in {file}.py:{function}")
        return Entrant(read_bot(text).name)
    path = Path(file).expanduser()
    try:
        with path.open("rb") as opened:
            source = opened.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}") from None
    if len(source) > MAX_SOURCE_BYTES:
        raise ValueError(f"{file} is too large: the limit for a bot's file is 5 MB")
    return Entrant(text, str(path.resolve()), source)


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
