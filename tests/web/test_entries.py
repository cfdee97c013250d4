"""Babel finds every entry that the page looks up. No browser is needed."""

import io
import re

import pytest
from babel.messages.extract import extract

from harness.browsers import WEB
from tools import catalogues

MODULES = sorted(path.relative_to(WEB).as_posix() for path in (WEB / "js").rglob("*.js"))


def missed(source):
    """How many calls, and how many notes for translators, Babel does not find."""
    options = catalogues.OPTIONS["web/js/**.js"]
    found = list(extract("javascript", io.BytesIO(source.encode()), catalogues.KEYWORDS, ["Translators:"], options))
    calls, notes = len(re.findall(r"\btr[cn]?\(", source)) - source.count("function trn("), source.count("Translators:")
    return calls - len(found), notes - sum(bool(comments) for _, _, comments, _ in found)


@pytest.mark.parametrize("module", MODULES)
def test_every_call_and_every_note_is_found(module):
    assert missed((WEB / module).read_text(encoding="utf-8")) == (0, 0)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('tr("Add {what}", { what: tr("a bot") });', (1, 0)),
        ("tr(text);", (1, 0)),
        ('// Translators: This is a verb.\nbutton(\n  tr("Share"));', (0, 1)),
    ],
)
def test_what_babel_cannot_read_is_noticed(source, expected):
    assert missed(source) == expected
