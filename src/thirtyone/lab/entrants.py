"""Parses the names of a match's bots: built-in ones, functions in a Python file, programs and folders."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from thirtyone.bots.builtin import BOTS, BuiltinBot, read_bot
from thirtyone.engine.errors import quote
from thirtyone.engine.rules import Rules
from thirtyone.lab.folders import find_bot, is_python
from thirtyone.lab.program_files import command_for, is_program, split_command

MAX_SOURCE_BYTES = 5_000_000


class PythonFile(NamedTuple):
    path: str
    source: bytes
    function: str
    own_folder: bool = True  # false if it lies among other people's bots


class Entrant(NamedTuple):
    """One bot of a match: a `builtin`, a `file` or a `command`.

    Its source or weights travel with it, so that a worker on another machine needs no copy.
    """

    name: str
    builtin: BuiltinBot | None = None
    file: PythonFile | None = None
    command: tuple[str, ...] = ()
    path: Path | None = None  # of the Python file or the program, which runs in that folder
    author: str = ""  # the name of the folder, if the bot was entered as one

    @property
    def short_name(self) -> str:
        """A name to show to other players, which reveals none of this machine's folders."""
        if self.builtin:
            return self.name.partition(":")[0] if self.builtin.weights else self.name
        return self.author or (self.path or Path(self.command[-1])).stem

    @property
    def absolute_name(self) -> str:
        """A name that `read_entrant` resolves to this bot from any working directory, unless it is a "run:" name."""
        if self.file:
            return f"{self.file.path}:{self.file.function}"
        return str(self.path or self.name)

    def for_rules(self, rules: Rules) -> "Entrant":
        """Keep only the weights that these rules need, which halves what is sent to a worker with each job."""
        if self.builtin and self.builtin.weights:
            return self._replace(builtin=self.builtin._replace(weights=self.builtin.weights.only(rules.exchange)))
        return self


def read_entrant(text: str) -> Entrant:
    """Read a built-in name, "expert:FOLDER", "file.py:name", a program's file, "run:COMMAND" or a bot's folder.

    A Python file alone stands for its function `play`.
    """
    text = _tidy(text)
    if is_builtin(text):
        return _builtin(text)
    if text.lower().startswith("run:"):
        return Entrant(text, command=split_command(text.partition(":")[2]))
    if is_folder(text):
        return _in_folder(text)
    if text.lower().endswith(".py"):
        text = f"{text}:play"
    file, _, function = text.rpartition(":")
    if file.lower().endswith(".py"):
        return _python_file(text, file, function)
    if function.isidentifier() and file:
        if _looks_like_a_file(file):
            raise ValueError(f"a program is named by its file alone, as in {file}")
        raise ValueError(f"a bot of your own is named by its file, as in {file}.py:{function}")
    if _looks_like_a_file(text):
        return _program(text)
    return _builtin(text)


def is_builtin(text: str) -> bool:
    return text.partition(":")[0].strip().lower() in BOTS


def _builtin(text: str) -> Entrant:
    bot = read_bot(text, folders=True)
    return Entrant(bot.id, bot)


def _tidy(text: str) -> str:
    if not text.strip().isprintable():
        raise ValueError(f"a bot's name cannot have a character that does not show, as {quote(text)} has")
    return text.strip()


def as_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises at an unknown user.)


def is_folder(text: str) -> bool:
    text = _tidy(text)
    return bool(text) and not is_builtin(text) and os.path.isdir(as_path(text))  # noqa: PTH112 (Path.is_dir can raise.)


def _looks_like_a_file(text: str) -> bool:
    return bool(Path(text).suffix) or "/" in text or os.path.isfile(text)  # noqa: PTH113 (Path.is_file can raise.)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{name} cannot play: {error}") from None


def _in_folder(name: str) -> Entrant:
    folder = as_path(name)
    with _reading(name):
        file = find_bot(folder)
    entrant = _python_file(name, str(file), "play") if is_python(file) else _program(str(file))
    return entrant._replace(name=name, author=folder.resolve().name)


def _program(name: str) -> Entrant:
    with _reading(name):
        path = as_path(name).absolute()
        if not (S_ISREG(path.stat().st_mode) and is_program(path)):
            hint = f"'run:PROGRAM {name}'"
            raise ValueError(f"it is not a Python file, a JavaScript file or a program (to run it, write {hint})")
        return Entrant(name, command=command_for(path), path=path.resolve())


def _python_file(name: str, file: str, function: str) -> Entrant:
    with _reading(file), as_path(file).open("rb") as opened:
        source = opened.read(MAX_SOURCE_BYTES + 1)
        if len(source) > MAX_SOURCE_BYTES:
            raise ValueError("the limit for a bot's file is 5 MB")
    path = as_path(file).resolve()
    return Entrant(name, file=PythonFile(str(path), source, function), path=path)
