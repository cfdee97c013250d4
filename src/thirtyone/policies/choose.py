"""The ids of the built-in policies, and the dispatcher that a table and the kernel share."""

from thirtyone.policies.casual import beginner, random
from thirtyone.policies.greedy import greedy
from thirtyone.policies.packed import PackedView
from thirtyone.policies.steady import steady
from thirtyone.policies.timing import timing

GREEDY, RANDOM, TIMING, BEGINNER, STEADY = range(5)
# This marks a seat that has no policy, because the calling code supplies its moves.
EXTERNAL = -1


def choose(policy: int, knock_at: int, view: PackedView, rand: int) -> int:
    if policy == GREEDY:
        return greedy(view, knock_at)
    if policy == RANDOM:
        return random(view, rand)
    if policy == TIMING:
        return timing(view)
    return beginner(view, rand) if policy == BEGINNER else steady(view)
