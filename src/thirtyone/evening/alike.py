"""Finds the names on a list that may be one person's, typed twice."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from thirtyone.evening.evening import Evening
from thirtyone.protocol.names import look_of

# In a shorter name, one letter more or less makes another name, as with Jan and Jana.
LONG_NAME = 8
MOST_ASKED = 20


def alike(evening: Evening) -> list[tuple[int, int]]:
    """Return the first pairs about which the organiser has yet to decide."""
    by_key = defaultdict(list)
    for person in evening.people:
        for key in _keys(person.name):
            by_key[key].append(person.id)
    pairs = {pair for people in by_key.values() for pair in combinations(people, 2)}
    return sorted(pairs - set(evening.different))[:MOST_ASKED]


@lru_cache(maxsize=1024)
def _keys(name: str) -> frozenset[str]:
    """Two names share a key if they differ only in accents, punctuation, the order of their words, or one slip."""
    plain = "".join(each for each in look_of(name) if not unicodedata.combining(each))
    words = re.findall(r"\w+", re.sub("([aou])e", r"\1", plain)) or [plain]
    keys = {"".join(words), "".join(sorted(words))}
    slips = {key[:at] + key[at + 1 :] for key in keys for at, each in enumerate(key) if each.isalpha()}
    # People who are told apart by an initial, as with Hans M. and Hans K., are not asked about.
    is_long = len("".join(words)) >= LONG_NAME and min(map(len, words)) > 1
    return frozenset(keys | slips if is_long else keys)
