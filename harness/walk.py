"""Checks a screen on the walk through them all, in a language that is 40% longer, at the usual size and in large print.

`make screens` sets the variables that choose a real language and other sizes, and that save the pictures.
"""

import os
import re
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from harness import pseudo
from harness.browsers import press, resize, until
from harness.games import NAMES
from harness.layout import cut_off_text, english_in, large_print_faults, layout_faults, overlapping_controls
from thirtyone.bots.characters import CHARACTERS
from tools import catalogues

REAL = os.environ.get("THIRTYONE_SCREENS")
CODE, PICTURES = REAL or pseudo.CODE, Path("screens", REAL or "")
CATALOGUE = catalogues.read(catalogues.SOURCES / f"{REAL}.po") if REAL not in (None, "en") else []
NINE = [f"{rank}H {rank}S {other}D" for rank, other in zip("23456789T", "3456789TJ", strict=True)]
CAST = [each.name for each in CHARACTERS.values()]
USUAL_FONT_PX = 16


class Enlargement(NamedTuple):
    way: str  # "text" or "zoom"
    amount: str  # a percentage, or for text "chosen", as in the menu
    window: str = "360x680"

    @property
    def size(self):
        zoom = int(self.amount) if self.way == "zoom" else 100
        return [int(side) * 100 // zoom for side in self.window.split("x")]


def _enlargements():
    if not REAL:
        return [Enlargement("text", "200")]
    return [
        Enlargement(way, amount, window)
        for window in os.environ.get("THIRTYONE_WINDOW", "").split() or ["360x680"]
        for way in ("text", "zoom")
        for amount in os.environ.get(f"THIRTYONE_{way.upper()}", "").split()
    ]


ENLARGEMENTS = _enlargements()


@contextmanager
def enlarged(page, enlargement):
    """Enlarge a page where it stands, which takes far less time than another walk."""
    session, usual = page.context.new_cdp_session(page), tuple(page.viewport_size.values())

    def set_text(amount, large):
        if enlargement.amount == "chosen":
            page.evaluate(
                "async (on) => (await import('/static/js/shared/large-print.js')).chooseLargePrint(on)", large
            )
        elif enlargement.way == "text":
            session.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_FONT_PX * int(amount) // 100}})

    # Chromium tells a page of a new font size only when its window changes.
    set_text(enlargement.amount, large=True)
    resize(page, enlargement.size)
    until(page, "document.documentElement.matches('.large-print')")
    yield
    set_text(100, large=False)
    resize(page, usual)
    until(page, "!document.documentElement.matches('.large-print')")
    session.detach()


class Walk:
    """Gathers the problems of one test's screens, so that they are reported together."""

    def __init__(self, name):
        self.name, self.numbers, self.problems = name, count(1), {}

    def look(self, page, screen, ready, parts=None):
        """Wait for `ready`. A screen that names its `parts` must also fit without scrolling at the usual size."""
        page.locator(ready).first.wait_for()
        picture = re.sub(r"\W+", "-", f"{self.name} {next(self.numbers):02} {screen}") + ".png"
        if REAL and not ENLARGEMENTS:
            page.screenshot(path=PICTURES / picture)
        on_board = page.locator("body:has(.table):not(:has(dialog[open]))").count()
        found = untranslated(page) + cut_off_text(page) + dead_ends(page, screen)
        found += (layout_faults(page, parts) if parts else []) + ([] if on_board else overlapping_controls(page))
        for enlargement in ENLARGEMENTS:
            label = "-".join(enlargement)
            with enlarged(page, enlargement):
                faults = cut_off_text(page) + overlapping_controls(page) + large_print_faults(page)
                if screen == "Knock":
                    faults += layout_faults(page, "dialog :is(h2, .question-text, .button)", within="dialog > div")
                if REAL:
                    _save_whole(page, PICTURES / label / picture)
            found += [f"{label}: {fault}" for fault in faults]
        if found:
            self.problems[screen] = found


def _save_whole(page, path):
    """Save a screen as it first appears, and then the rest of it, a screenful to a picture."""
    scroller = page.locator("dialog[open] > div:first-child, html:not(:has(dialog[open]))")
    scroller.evaluate("(e) => e.scrollTo(0, 0)")
    for part in count(1):
        page.screenshot(path=path.with_stem(f"{path.stem}-{part}"))
        moved = "(e) => { const from = e.scrollTop; e.scrollBy(0, 0.9 * e.clientHeight); return e.scrollTop - from }"
        if part == 9 or scroller.evaluate(moved) < 8:
            return


def translated(english):
    """Return a label in the language of the walk. Of several entries, the page's own comes first."""
    if not REAL:
        return pseudo.translated(english)
    entries = [each for each in CATALOGUE if each.id == english]
    entries.sort(key=lambda each: (not any(at.startswith("web") for at, _ in each.locations), each.context or ""))
    return entries[0].string if entries else english


def untranslated(page):
    return [] if REAL else english_in(page, [*NAMES, *CAST])


def dead_ends(page, screen):
    """A home-screen app has no Back button, so each screen leads to the start, and each dialog has a button."""
    labels = [translated(label) for label in ("Menu", "Back", "Back to the score", "Not now")]
    ways = ", ".join(f'[aria-label="{label}"], button:text-is("{label}")' for label in labels)
    needed = [page.locator("#app").locator(f'.home, a[href="/"], {ways}')]
    if page.locator("dialog[open]").count():
        needed.append(page.locator('dialog a[href="/"]' if screen == "Menu" else "dialog button"))
    return ["no way back" for way in needed if not way.filter(visible=True).count()]


def use(page, english, **values):
    """Press the button that has this label in English."""
    press(page, translated(english).format(**values), exact=True)


def look_in(look, page, *labels, ready="dialog[open]"):
    """Open a dialog by these buttons, check it and close it."""
    for label in labels:
        use(page, label)
    look(page, labels[-1], ready)
    page.keyboard.press("Escape")
