"""Writing to a terminal, or to whatever stands in for one, and reading from it."""

import io
import re
import sys
import time

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from thirtyone.words.safety import printable

WIDTH = 80
MAX_LINE = 200
_ASCII = str.maketrans(dict(zip("♣♦♥♠●○▸─·▁▂▃▄▅▆▇█", "CDHS*.>--_.-=+*#@", strict=True)) | {"½": ".5", "±": "+-"})
_RED_CARD = re.compile(r"(?:10|[2-9JQKA])[♥♦]")


class Quit(Exception):
    """The player asked to stop, or the input has ended."""


class Screen:
    """Everything goes out as `Text`, never as markup, so nothing in a name can act on the terminal."""

    def __init__(self, ascii_only: bool = False) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = min(self._console.width, WIDTH)
        self.ascii_only = ascii_only or "?" in "♥╭●▸".encode(self._console.encoding, "replace").decode(
            self._console.encoding
        )
        self.live = sys.stdout.isatty() and not self._console.is_dumb_terminal

    @property
    def width(self) -> int:
        return self._console.width

    @property
    def draws_cards(self) -> bool:
        return self.live and not self.ascii_only and self.width >= 64

    def text(self, words: str, style: str = "") -> Text:
        """Safe text with red cards in red. Black ones keep the terminal's colour, to suit any background."""
        words = printable(words)
        text = Text(style=style)
        for number, part in enumerate(re.split(f"({_RED_CARD.pattern})", words)):
            text.append(part.translate(_ASCII) if self.ascii_only else part, "red" if number % 2 else "")
        return text

    def say(self, line: str | Text = "", style: str = "", indent: int = 2) -> None:
        text = self.text(line, style) if isinstance(line, str) else line
        for row in text.wrap(self._console, max(self.width - indent, 10)):
            row.rstrip()
            self._console.print(Text(" " * indent if row else "") + row, soft_wrap=True)

    def heading(self, words: str) -> None:
        title = self.text(f" {words} ", "bold")
        rest = max(2, self.width - cell_len(title.plain) - 2)
        self.say()
        self.say(Text.assemble(self.text("──", "dim"), title, self.text("─" * rest, "dim")), indent=0)

    def ask(self, prompt: str = ">") -> str:
        self._console.print(self.text(f"  {prompt} ", "bold"), end="", soft_wrap=True)
        line = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if not (line and sys.stdin.isatty()):
            self._console.print()
        rest = line
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        answer = line.lstrip("\ufeff").strip().lower()
        if not line or answer in ("q", "quit", "exit"):
            raise Quit
        return answer

    def wait(self, seconds: float) -> None:
        if self.live:
            time.sleep(seconds)

    def hide(self) -> None:
        """Put what has been written out of sight, the scrollback too where the terminal allows."""
        if self.live:
            self._console.clear()
            self._console.file.write("\x1b[3J")
        elif sys.stdout.isatty():
            self._console.print("\n" * 100)
