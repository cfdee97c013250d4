import copy
import pickle
from itertools import product

import pytest

from thirtyone.engine.history import History


def test_growing_leaves_the_shorter_history_as_it_was():
    start = History("ab")
    assert (list(start.then("c")), list(start.then("d")), list(start)) == ([*"abc"], [*"abd"], [*"ab"])


def test_it_reads_like_a_list():
    items = list("abcde")
    history = History(items)
    assert [history[at] for at in range(-5, 5)] == items * 2
    assert list(reversed(history)) == items[::-1]
    assert [history.since(at) for at in range(7)] == [items[at:] for at in range(7)]
    ends = (None, -7, -2, 0, 1, 4, 7)
    for start, stop, step in product(ends, ends, (None, 2, -1, -2)):
        assert history[start:stop:step] == items[start:stop:step]


@pytest.mark.parametrize("at", [2, -3])
def test_an_index_past_either_end_is_refused(at):
    with pytest.raises(IndexError):
        History("ab")[at]


def test_it_compares_by_value():
    assert History("ab") == History("a").then("b") == ["a", "b"]
    assert hash(History("ab")) == hash(History("a").then("b"))
    assert History("ab") != History("ba")
    assert History("ab") != History("abc")


def test_a_long_history_needs_no_recursion():
    history = History(range(20_000))
    assert pickle.loads(pickle.dumps(history)) == copy.deepcopy(history) == history
