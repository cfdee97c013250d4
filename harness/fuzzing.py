"""What the fuzz tests give to readers, and how they expect to be refused."""

import json
import os
from contextlib import contextmanager

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from thirtyone import BadRecord, IllegalMove
from thirtyone.engine.card_reading import NotACard
from thirtyone.engine.options import BadValue
from thirtyone.engine.rules import OPTIONS
from thirtyone.language import Problem
from thirtyone.protocol.wire import Refused

# For a longer search: FUZZ=20000 pytest tests/test_fuzz*.py
fuzz = settings(
    max_examples=int(os.environ.get("FUZZ", 150)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)

WORDS = [
    *("draw", "take", "discard", "swap", "all", "for", "pass", "knock", "cut", "deal", "reshuffle", "of", "and"),
    *("AH", "2c", "10", "ten", "ace", "hearts", "♥", "❤️", "Ａ", "½", "nan", "1e999", "-1", "30.5", "yes", "widow"),
    *("beginner", "fast", "\x1b[2J", "\ud800", "\u202e", "\n", "\0", ","),
]
TEXT = st.text(max_size=30) | st.builds(str.join, st.sampled_from(" _"), st.lists(st.sampled_from(WORDS), max_size=4))
KEYS = st.sampled_from([*OPTIONS, "preset", "pace", "timer", "hints"]) | TEXT
SCALARS = st.none() | st.booleans() | st.integers(-1, 32) | st.integers() | st.floats() | TEXT
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3), max_leaves=5
)


@contextmanager
def refused_clearly(kind=ValueError):
    try:
        yield
    except kind as error:
        # Python's own errors, such as a UnicodeError, name no cause that a player would know.
        assert type(error) in (ValueError, Problem, BadRecord, BadValue, IllegalMove, NotACard, Refused)
        assert 0 < len(str(error)) < 500
        assert str(error).isprintable()


@st.composite
def spliced(draw, samples):
    """A sound file, with a stretch of it replaced."""
    data = draw(st.sampled_from(samples)).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    start = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=6) | VALUES.map(lambda value: json.dumps(value).encode()))
    return data[:start] + patch + data[start + draw(st.integers(0, 12) | st.just(len(data))) :]


def pieced(*pieces):
    return st.lists(st.sampled_from(pieces) | TEXT, max_size=5).map("".join)
