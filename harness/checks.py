"""The checks that tests of several parts make."""

import json
import os
import re

import pytest

BLOCK = re.compile(r"^(<!-- not run -->\s*)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# The scorekeeper's routes have their own page of the manual.
SHEET_ROUTES = r"/s$|/s/|/b/|/api/(sheets|boards|rulebook)"
CARD = re.compile(r"\b([2-9TJQKA])([CDHS])\b|(10|[2-9JQKA])([♣♦♥♠])")


def cards_in(value):
    return {
        rank + suit or face.replace("10", "T") + "CDHS"["♣♦♥♠".index(symbol)]
        for rank, suit, face, symbol in CARD.findall(json.dumps(value, ensure_ascii=False))
    }


def unavailable(reason):
    """Skip the test, or fail it in CI, where a skip would hide that something is not being tested."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def blocks(text, language):
    return [body for skipped, kind, body in BLOCK.findall(text) if kind == language and not skipped]


def assert_refused(outcome, cause):
    [line] = outcome.err.splitlines()
    assert outcome.status != 0 and not outcome.out
    assert line.startswith("thirtyone: ") and cause in line and line.isprintable()


def api_routes():
    """Return each path under /api as the manual writes it."""
    from thirtyone.server.app import ROUTES

    room = "{kind:table|sheet|board}s/{link}"
    paths = [route.path for route in ROUTES if route.path.startswith("/api/") and "evening" not in route.path]
    return {path.replace(room, f"{kind}s/{{{kind}}}") for path in paths for kind in ("table", "sheet", "board")}
