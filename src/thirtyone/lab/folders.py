"""Finds the bot in a folder that also holds helpers, data and reports."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from thirtyone.lab.program_files import is_program

# An unpacked archive often wraps its files in a folder or two.
MAX_DEPTH = 3
_NOT_HOMEWORK = {"node_modules", "venv"}
# A pattern also finds the file that has a syntax error, which is then reported as the cause.
_HAS_PLAY = re.compile(r"^((def|class) +play\b|play *[:=]|from .* import .*(\bplay\b|\*))", re.MULTILINE)


def entries(folder: Path) -> list[Path]:
    return [each for each in sorted(folder.iterdir()) if each.name[0] not in "._" and each.name not in _NOT_HOMEWORK]


def is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py"


def could_be_bot(file: Path) -> bool:
    return file.is_file() and (is_python(file) or is_program(file))


def is_helper(file: Path) -> bool:
    """Return whether the `bot.py` beside a file imports it, as in one student's own folder."""
    bot = file.with_name("bot.py")
    if not is_python(file) or file == bot or file.stem in sys.stdlib_module_names or not os.access(bot, os.R_OK):
        return False
    pattern = rf"^\s*(from|import( .*,)?) *\b{re.escape(file.stem)}\b"
    return bot.is_file() and bool(re.search(pattern, bot.read_text("utf-8-sig", "replace"), re.MULTILINE))


def find_bot(folder: Path) -> Path:
    """Return the file of the one bot in a folder. Raise `ValueError` if there is none, or no telling which."""
    levels = list(_files_by_depth(folder))
    # Where no file has `play`, loading the one that is there will say so.
    files = next(filter(None, [*(list(filter(_plays, level)) for level in levels), *levels]), None)
    if not files:
        raise ValueError("it holds no Python file, JavaScript file or program")
    found = [file for file in files if file.stem.lower() == "bot"] or files
    if len(found) > 1:
        names = ", ".join(os.path.relpath(file, folder) for file in found)
        raise ValueError(f"any of {names} could be its bot: enter the right one by name")
    return found[0]


def _files_by_depth(folder: Path) -> Iterator[list[Path]]:
    folders = [folder]
    for _ in range(MAX_DEPTH):
        inside = [entry for each in folders for entry in entries(each)]
        yield list(filter(could_be_bot, inside))
        folders = list(filter(Path.is_dir, inside))


def _plays(file: Path) -> bool:
    return not is_python(file) or bool(_HAS_PLAY.search(file.read_text("utf-8-sig", "replace")))
