"""Decides which files are programs, and which command runs each."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from thirtyone.engine.errors import quote

JAVASCRIPT = (".js", ".mjs", ".cjs")
# A script, ELF, and the two forms of Mach-O.
_MAGIC = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
# These begin as programs do.
_LIBRARIES = {".so", ".o", ".dylib", ".class"}


def is_program(file: Path) -> bool:
    """Judge by a file's contents, or on Windows by its suffix. On some drives every file has the x bit."""
    if file.suffix.lower() in JAVASCRIPT:
        return True
    if sys.platform == "win32":
        return file.suffix.upper() in filter(None, os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").upper().split(";"))
    return _LIBRARIES.isdisjoint(file.suffixes) and _first_line(file).startswith(_MAGIC)


def command_for(file: Path) -> tuple[str, ...]:
    """Return the command that runs a file. Raise `ValueError`, with the cause, if it cannot run."""
    if file.suffix.lower() in JAVASCRIPT:
        if not shutil.which("node"):
            raise ValueError("it needs Node.js, which is not installed")
        return "node", str(file)
    if sys.platform != "win32":
        _check_executable(file)
    return (str(file),)


def split_command(text: str) -> tuple[str, ...]:
    """Split what follows "run:" into words, and check that the first is a program."""
    try:
        windows = sys.platform == "win32"
        words = [word.strip('"') for word in shlex.split(text, posix=False)] if windows else shlex.split(text)
    except ValueError as error:
        raise ValueError(f"cannot read the command {quote(text)}: {str(error).lower()}") from None
    if not words:
        raise ValueError("give a command after the colon, as in 'run:java -jar bot.jar'")
    if not shutil.which(words[0]):
        raise ValueError(f"there is no program {quote(words[0])}")
    return tuple(words)


def _check_executable(file: Path) -> None:
    # The system reports a bad interpreter as "No such file or directory", as if the script were missing.
    if (line := _first_line(file)).startswith(b"#!"):
        if line.endswith(b"\r\n"):
            raise ValueError("its first line has a Windows line ending: convert the file, as with dos2unix")
        words = line[2:].decode(errors="replace").split() or [""]
        interpreter = words[1] if words[0].endswith("/env") and len(words) == 2 else words[0]
        if not shutil.which(interpreter):
            raise ValueError(f"its first line asks for {quote(interpreter)}, which is not installed")
    if not os.access(file, os.X_OK):
        raise ValueError("it is not executable: run chmod +x on it")


def _first_line(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.readline(256)
