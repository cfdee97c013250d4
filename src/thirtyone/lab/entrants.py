"""Parses the names of a match's bots: built-in ones, functions in a user's Python file, and programs."""

import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from thirtyone.bots.builtin import BOTS, BuiltinBot, read_bot
from thirtyone.engine.errors import quote
from thirtyone.engine.rules import Rules

MAX_SOURCE_BYTES = 5_000_000
JAVASCRIPT = (".js", ".mjs", ".cjs")


class PythonFile(NamedTuple):
    path: str
    source: bytes
    function: str


class Entrant(NamedTuple):
    """One bot of a match: a `builtin`, a `file` or a `command`.

    Its source or weights travel with it, so that a worker on another machine needs no copy.
    """

    name: str
    builtin: BuiltinBot | None = None
    file: PythonFile | None = None
    command: tuple[str, ...] = ()
    folder: str = ""  # the working directory of a command

    @property
    def short_name(self) -> str:
        """A name to show to other players, which reveals none of this machine's folders."""
        if self.builtin:
            return self.name.partition(":")[0] if self.builtin.weights else self.name
        return Path(self.file.path if self.file else self.command[-1]).stem

    @property
    def absolute_name(self) -> str:
        """A name that `read_entrant` resolves to this bot from any working directory, unless it is a "run:" name."""
        if self.file:
            return f"{self.file.path}:{self.file.function}"
        return self.command[-1] if self.command and not _is_command(self.name) else self.name

    def for_rules(self, rules: Rules) -> "Entrant":
        """Keep only the weights that these rules need, which halves what is sent to a worker with each job."""
        if self.builtin and self.builtin.weights:
            return self._replace(builtin=self.builtin._replace(weights=self.builtin.weights.only(rules.exchange)))
        return self


def read_entrant(text: str) -> Entrant:
    """Read a built-in name, "expert:FOLDER", "file.py:name", a program's file or "run:COMMAND".

    A Python file alone stands for its function `play`.
    """
    text = _tidy(text)
    if is_builtin(text):
        return _builtin(text)
    if _is_command(text):
        return Entrant(text, command=_command(text.partition(":")[2]), folder=str(Path.cwd()))
    if text.lower().endswith(".py"):
        text = f"{text}:play"
    file, _, function = text.rpartition(":")
    if file.lower().endswith(".py"):
        return Entrant(text, file=_python_file(file, function))
    if function.isidentifier() and file:
        if _looks_like_a_file(file):
            raise ValueError(f"a program is named by its file alone, as in {file}")
        raise ValueError(f"a bot of your own is named by its file, as in {file}.py:{function}")
    if _looks_like_a_file(text):
        return Entrant(text, command=_program(text), folder=str(Path.cwd()))
    return _builtin(text)


def read_field(texts: tuple[str, ...]) -> list[Entrant]:
    """Read the bots of a tournament, in which a folder stands for the bots in it."""
    names: list[str] = []
    for text in map(_tidy, texts):
        names += _bots_in(text) if _is_folder(text) else [text]
    return [read_entrant(name) for name in names]


def left_out(texts: tuple[str, ...]) -> list[str]:
    """List what a tournament's folders hold apart from bots, as it may be homework in the wrong form."""
    folders = filter(_is_folder, map(_tidy, texts))
    return [name for folder in folders for name in _entries(folder) if not _is_bot_file(name)]


def is_builtin(text: str) -> bool:
    return text.partition(":")[0].strip().lower() in BOTS


def _builtin(text: str) -> Entrant:
    bot = read_bot(text, folders=True)
    return Entrant(bot.id, bot)


def _tidy(text: str) -> str:
    if not text.strip().isprintable():
        raise ValueError(f"a bot's name cannot have a character that does not show, as {quote(text)} has")
    return text.strip()


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises at an unknown user.)


def _is_command(text: str) -> bool:
    return text.lower().startswith("run:")


def _is_folder(text: str) -> bool:
    return bool(text) and not is_builtin(text) and os.path.isdir(_path(text))  # noqa: PTH112 (Path.is_dir can raise.)


def _looks_like_a_file(text: str) -> bool:
    return bool(Path(text).suffix) or "/" in text or os.path.isfile(text)  # noqa: PTH113 (Path.is_file can raise.)


def _entries(folder: str) -> list[str]:
    names = [each.name for each in sorted(_path(folder).iterdir()) if each.name[0] not in "._"]
    return [os.path.join(folder, name) for name in names]  # noqa: PTH118 (Path would drop a leading "./".)


def _is_bot_file(name: str) -> bool:
    file = _path(name).absolute()
    return file.is_file() and (file.suffix.lower() in (".py", *JAVASCRIPT) or bool(shutil.which(file)))


def _bots_in(folder: str) -> list[str]:
    bots = list(filter(_is_bot_file, _entries(folder)))
    if not bots:
        raise ValueError(f"{folder} holds no bot: no file of Python or JavaScript, and no program")
    return bots


def _command(text: str) -> tuple[str, ...]:
    try:
        words = [word.strip('"') for word in shlex.split(text, posix=False)] if os.name == "nt" else shlex.split(text)
    except ValueError as error:
        raise ValueError(f"cannot read the command {quote(text)}: {str(error).lower()}") from None
    if not words:
        raise ValueError("give a command after the colon, as in 'run:java -jar bot.jar'")
    if not shutil.which(words[0]):
        raise ValueError(f"there is no program {quote(words[0])}")
    return tuple(words)


def _program(file: str) -> tuple[str, ...]:
    path = _path(file).absolute()
    if not os.path.isfile(path):  # noqa: PTH113
        raise ValueError(f"cannot read {file}: there is no such file")
    if path.suffix.lower() in JAVASCRIPT:
        if not shutil.which("node"):
            raise ValueError(f"{file} needs Node.js, which is not installed")
        return "node", str(path)
    if not shutil.which(path):
        raise ValueError(f"{file} is not executable: make it so, or give its command, as in 'run:PROGRAM {file}'")
    return (str(path),)


def _python_file(file: str, function: str) -> PythonFile:
    path = _path(file)
    try:
        with path.open("rb") as opened:
            source = opened.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}") from None
    if len(source) > MAX_SOURCE_BYTES:
        raise ValueError(f"{file} is too large: the limit for a bot's file is 5 MB")
    return PythonFile(str(path.resolve()), source, function)
