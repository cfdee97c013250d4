"""A made-up language that shows text which no catalogue holds, and screens which longer words would not fit."""

import math
import re
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from string import ascii_letters

CODE = "en-XA"
OPEN, CLOSE = "⟦", "⟧"
LONGER = 0.4

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_PADDING = " ĺóñĝéŕ ŵóŕðš"
_PLACEHOLDER = re.compile(r"(\{\w+\})")
# Entries whose context starts so are read by programs.
_DATA = ("typed", "date pattern", "the preset that a new visitor", "the picture beside")


def compile_pseudo(folder):
    """Compile the shipped catalogues and the made-up one into a folder, and return the folder."""
    # Processes that only speak the language need not load Babel.
    from babel.messages import Catalog

    from tools import catalogues

    made_up = catalogues.updated(Catalog("en", fuzzy=False), catalogues.extract())
    for message in catalogues.entries(made_up):
        forms = tuple(translated(text, message.context or "") for text in catalogues.forms(message.id))
        message.string = forms if message.pluralizable else forms[0]
    catalogues.compile_all(catalogues.shipped() | {CODE: made_up}, Path(folder))
    return Path(folder)


def translated(text, context=""):
    if context in ("card", "card index") or context.startswith(_DATA):
        return text
    parts = _PLACEHOLDER.split(text)
    accented = "".join(part if at % 2 else part.translate(_ACCENTED) for at, part in enumerate(parts))
    if context in ("list", "number"):
        return accented
    # The brackets count towards the length, and a placeholder's name does not.
    missing = math.ceil(LONGER * len("".join(parts[::2]))) - len(OPEN + CLOSE)
    return OPEN + accented + "".join(islice(cycle(_PADDING), max(missing, 0))).rstrip() + CLOSE


def speaking_from(folder):
    """The step that makes a process read its catalogues from this folder."""
    return partial(_speak_from, Path(folder))


def _speak_from(folder):
    from thirtyone.language import language

    language.FOLDER = folder
    language.codes.cache_clear()
