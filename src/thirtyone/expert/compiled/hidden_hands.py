"""Draws the opponents' hidden hands by how well they explain what each opponent has done."""

from typing import Any

from thirtyone.expert.move_log import likelihood, this_round
from thirtyone.kernel.compiling import compiled
from thirtyone.kernel.layout import Array
from thirtyone.kernel.shuffle import branch, random_int
from thirtyone.policies.packed import PackedView, nth
from thirtyone.policies.primitives import count, hand_value

CANDIDATES = 1200
TRIES = 12


@compiled
def weigh_hands(
    view: PackedView, log: Array, size: int, seat: int, known: int, habit: Array, seed: Any, hands: Array, sums: Array
) -> int:
    """List hands that an opponent may hold, with the running sum of their weights, and return how many they are."""
    start, found, weight = this_round(log, size), list_hands(view, known, branch(seed, seat), hands), 0.0
    for at in range(found):
        weight += likelihood(log, start, size, seat, hands[at], view.rules.scoring, habit) + 1e-12
        sums[at] = weight
    return found


@compiled
def list_hands(view: PackedView, known: int, seed: Any, hands: Array) -> int:
    """List the hands under 31 that have the `known` cards, and return how many they are."""
    hidden, found = 3 - count(known), 0
    # Three hidden cards make too many hands to weigh, so then an even share of them is taken.
    choices = count(view.unseen)
    stride = 1 + choices * (choices - 1) * (choices - 2) // 6 // (len(hands) - 50) if hidden == 3 else 1
    skip, firsts = random_int(seed, 0) % stride, view.unseen if hidden else 1
    while firsts:
        first = firsts & -firsts
        firsts ^= first
        seconds = firsts if hidden > 1 else first
        while seconds:
            second = seconds & -seconds
            seconds ^= second
            thirds = seconds if hidden > 2 else first
            while thirds:
                third = thirds & -thirds
                thirds ^= third
                skip -= 1
                if skip >= 0 or found == len(hands):
                    continue
                # The gaps vary, or they would fall in step with the suits.
                skip = stride - 1 + (random_int(seed, found + 9) % 3 - 1 if stride > 1 else 0)
                hand = known | first | second | third if hidden else known
                if hand_value(view.rules.scoring, hand) < 31:
                    hands[found] = hand
                    found += 1
    return found


@compiled
def draw_hand(hands: Array, sums: Array, size: int, known: int, free: int, seed: Any) -> int:
    """Draw one of the weighed hands whose hidden cards are all `free`, or failing that, any such hand."""
    for attempt in range(TRIES if size else 0):
        point, low, high = random_int(seed, attempt) / 2**31 * sums[size - 1], 0, size - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if sums[middle] > point else (middle + 1, high)
        if not hands[low] & ~known & ~free:
            return int(hands[low])
    while count(known) < 3:
        known |= 1 << nth(free & ~known, random_int(seed, TRIES + count(known)) % count(free & ~known))
    return known
