"""Writes to a terminal, or to whatever stands in for one, and reads from it."""

import io
import re
import sys
import time
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from thirtyone.words.safety import has_symbols, printable, without_symbols

WIDTH = 80
MAX_LINE = 200
_RED_CARD = re.compile(r"(?:10|[2-9JQKA])[♥♦]")


class Quit(Exception):
    """The player asked to stop, or the input has ended."""


class Screen:
    """Writes everything as `Text`, never as markup, so that nothing in a name can act on the terminal."""

    def __init__(self, ascii_only: bool = False) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = min(self._console.width, WIDTH)
        self.ascii_only = ascii_only or not has_symbols(self._console.encoding)
        self.live = sys.stdout.isatty() and not self._console.is_dumb_terminal
        self._typed = sys.stdin is not None and sys.stdin.isatty()

    @property
    def width(self) -> int:
        return self._console.width

    @property
    def draws_cards(self) -> bool:
        return self.live and not self.ascii_only and self.width >= 64

    def text(self, words: str, style: str = "") -> Text:
        """Make safe text with red cards in red. Black ones keep the terminal's colour, to suit any background."""
        words = printable(words)
        text = Text(style=style)
        for number, part in enumerate(re.split(f"({_RED_CARD.pattern})", words)):
            text.append(without_symbols(part) if self.ascii_only else part, "red" if number % 2 else "")
        return text

    def say(self, line: str | Text = "", style: str = "", indent: int = 2) -> None:
        text = self.text(line, style) if isinstance(line, str) else line
        for row in text.wrap(self._console, max(self.width - indent, 10)):
            row.rstrip()
            self._console.print(Text(" " * indent if row else "") + row, soft_wrap=True)

    def say_whole(self, line: str) -> None:
        """Write text without breaking it into lines, so that it can be copied or searched."""
        self._console.print(self.text(line), soft_wrap=True)

    def say_in_pages(self, paragraphs: Iterable[Sequence[Text]]) -> None:
        """Wait for Enter before a paragraph would push unread lines off the screen."""
        room = page = self._console.height - 3
        for lines in paragraphs:
            height = 1 + sum(len(line.wrap(self._console, max(self.width - 2, 10))) for line in lines)
            if self.live and self._typed and room < min(height, page):
                self.say()
                self.ask("Press Enter for more.")
                room = page
            room -= height
            self.say()
            for line in lines:
                self.say(line)

    def heading(self, words: str) -> None:
        title = self.text(f" {words} ", "bold")
        rest = max(2, self.width - cell_len(title.plain) - 2)
        self.say()
        self.say(Text.assemble(self.text("──", "dim"), title, self.text("─" * rest, "dim")), indent=0)

    def ask(self, prompt: str = ">") -> str:
        self._console.print(self.text(f"  {prompt} ", "bold"), end="", soft_wrap=True)
        line = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if not (line and self._typed):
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
            self._console.file.flush()
        elif self._typed or sys.stdout.isatty():
            self._console.print("\n" * 100)
