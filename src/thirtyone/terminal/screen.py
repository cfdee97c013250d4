"""Input and output for a terminal or a pipe."""

import io
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from thirtyone.language import Language, tr
from thirtyone.terminal.keywords import QUIT
from thirtyone.terminal.wording import Wording, Words
from thirtyone.words.safety import NO_BREAK

WIDTH = 80
MAX_LINE = 200
_GLUE = "\u2423"


class Quit(Exception):
    """The player asked to stop, or the input has ended."""


class Screen:
    """The console. It prints `Text` and never markup, so that a name cannot inject styles or escape sequences."""

    def __init__(self, language: Language, ascii_only: bool = False) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = min(self._console.width, WIDTH)
        self.language, self._wording = language, Wording(language, self._console.encoding, ascii_only)
        self.live = sys.stdout.isatty() and not self._console.is_dumb_terminal
        self._typed = sys.stdin is not None and sys.stdin.isatty()

    @property
    def width(self) -> int:
        return self._console.width

    @property
    def draws_cards(self) -> bool:
        return self.live and not self._wording.ascii_only and self.width >= 64

    def text(self, words: Words, style: str = "") -> Text:
        """Return sanitised text with red cards in red. Black cards keep the default colour, to suit any background."""
        text = Text(style=style)
        for part, is_red in self._wording.pieces(words):
            text.append(part, "red" if is_red else "")
        return text

    def wrapped(self, text: Text, width: int) -> list[Text]:
        # Rich would break a line at a no-break space, so it is replaced by a placeholder while wrapping.
        text = text.copy()
        text.plain = text.plain.replace(NO_BREAK, _GLUE)
        rows = list(text.wrap(self._console, max(width, 1)))
        for row in rows:
            row.rstrip()
            row.plain = row.plain.replace(_GLUE, " ")
        return rows

    def say(self, line: Words | Text = "", style: str = "", indent: int = 2) -> None:
        text = line if isinstance(line, Text) else self.text(line, style)
        for row in self.wrapped(text, max(self.width - indent, 10)):
            self._console.print(Text(" " * indent if row else "") + row, soft_wrap=True)

    def say_whole(self, line: Words, indent: int = 0) -> None:
        """Print without wrapping, so that the text can be copied or searched."""
        self._console.print(Text(" " * indent) + self.text(line), soft_wrap=True)

    def say_side_by_side(self, items: Iterable[Text]) -> None:
        """Print items in a row, wrapping only between them."""
        rows: list[Text] = []
        for item in items:
            if rows and rows[-1].cell_len + 2 + item.cell_len <= self.width - 2:
                rows[-1] = Text("  ").join([rows[-1], item])
            else:
                rows.append(item)
        for row in rows:
            self.say(row)

    def say_paragraphs(self, paragraphs: Iterable[Sequence[Text]], in_pages: bool) -> None:
        """Print paragraphs. With `in_pages`, wait for Enter whenever the screen is full."""
        room = page = self._console.height - 3
        for lines in paragraphs:
            height = 1 + sum(len(self.wrapped(line, max(self.width - 2, 10))) for line in lines)
            if in_pages and self.live and self._typed and room < min(height, page):
                self.say()
                self.ask(tr("Press Enter for more."))
                room = page
            room -= height
            self.say()
            for line in lines:
                self.say(line)

    def heading(self, *parts: Words) -> None:
        # In Dutch, the game and its preset have the same name.
        distinct = {text.plain: text for text in (self.text(part, "bold") for part in parts)}
        title = self.text(" · ", "bold").join(distinct.values())
        title.pad(1)
        rest = max(0, self.width - title.cell_len - 2)
        self.say()
        self.say(Text.assemble(self.text("──", "dim"), title, self.text("─" * rest, "dim")), indent=0)

    def ask(self, prompt: Words = ">") -> str:
        *above, last = self.wrapped(self.text(prompt, "bold"), max(self.width - 4, 10))
        for row in above:
            self.say(row)
        self._console.print(Text.assemble("  ", last, " "), end="", soft_wrap=True)
        line = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if not (line and self._typed):
            self._console.print()
        rest = line
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        answer = line.lstrip("\ufeff").strip().lower()
        if not line or QUIT.matches(answer, self.language):
            raise Quit
        return answer

    def wait(self, seconds: float) -> None:
        if self.live:
            time.sleep(seconds)

    def hide(self) -> None:
        """Clear the screen, and the scrollback too where the terminal allows."""
        if self.live and self._console.legacy_windows:
            # The classic console knows no escape sequences. Its own command clears the scrollback too.
            subprocess.run("cls", shell=True, check=False)
        elif self.live:
            self._console.clear()
            self._console.file.write("\x1b[3J")
            self._console.file.flush()
        elif self._typed or sys.stdout.isatty():
            self._console.print("\n" * 100)
