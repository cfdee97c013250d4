"""Reads each opponent's habits from a widow game's log of public moves and shown hands.

A showdown shows every hand, and every exchange is public, so the log read backward gives the hand behind each
earlier move. That shows who plays for the highest value now, as `greedy` does, and at what value they knock.
"""

from thirtyone.expert.notes import Row, Rows
from thirtyone.policies.greedy import BLIND_SWAP_AT, best_swap
from thirtyone.policies.packed import KNOCK
from thirtyone.policies.primitives import hand_value

MAX_LOG = 240
# An entry holds who moved, the move, the widow before it, the cards that it moved in or out of the hand, and whether
# a knock was open to the player.
SEAT, DID, WIDOW, MOVED, COULD_KNOCK = range(5)
ENTRY_COLUMNS = 5
# These stand in place of a move. With SHOWN_HAND, the whole hand is under MOVED.
SHOWN_HAND, KEPT_HAND, TOOK_BLIND = -1, -2, -3

# A seat's habits are the exchanges and passes seen, how many of them `greedy` would not have made, the highest value
# on which they let a knock go by, and the lowest on which they knocked. HAND is the hand at the entry being read.
SEEN, ODD, HELD_AT, KNOCKED_AT, HAND = range(5)
HABIT_COLUMNS = 5
NEVER = 32


def this_round(log: Rows, size: int) -> int:
    """Return the index of the first entry of the current round."""
    while size and log[size - 1][DID] != SHOWN_HAND:
        size -= 1
    return size


def read_habits(log: Rows, size: int, scoring: int, habits: Rows) -> None:
    """Fill in each seat's row of `habits` from the finished rounds."""
    for seat in range(len(habits)):
        habits[seat][SEEN] = habits[seat][ODD] = habits[seat][HELD_AT] = 0
        habits[seat][KNOCKED_AT] = NEVER
    for at in range(this_round(log, size) - 1, -1, -1):
        entry = log[at]
        habit, move = habits[entry[SEAT]], entry[DID]
        habit[HAND] = entry[MOVED] if move == SHOWN_HAND else habit[HAND] ^ entry[MOVED]
        value = hand_value(scoring, habit[HAND])
        if move == KNOCK:
            habit[KNOCKED_AT] = min(habit[KNOCKED_AT], int(value))
        elif move >= 0:
            habit[HELD_AT] = max(habit[HELD_AT], int(value) if entry[COULD_KNOCK] else 0)
            best = best_swap(scoring, habit[HAND], entry[WIDOW], value)[1]
            habit[SEEN] += 1
            habit[ODD] += hand_value(scoring, habit[HAND] ^ entry[MOVED]) < best


def unpredictability(habit: Row) -> float:
    """Estimate how often this player makes another move than `greedy`'s."""
    return float((2 * habit[ODD] + 0.3) / (habit[SEEN] + habit[ODD] + 2))


def knock_range(habit: Row) -> tuple[int, int]:
    """Return the lowest and the highest value from which this player may be knocking."""
    low, high = habit[HELD_AT] + 1, habit[KNOCKED_AT]
    if low > high:
        return high, low
    return max(low, min(22, high - 2)), high


def likelihood(log: Rows, start: int, size: int, seat: int, hand: int, scoring: int, habit: Row) -> float:
    """Return the likelihood of the seat's moves in this round, given that it now holds `hand`."""
    odd, (low, high), chance = unpredictability(habit), knock_range(habit), 1.0
    for at in range(size - 1, start - 1, -1):
        entry = log[at]
        if entry[SEAT] != seat or entry[DID] == TOOK_BLIND:
            continue
        after, move = hand_value(scoring, hand), entry[DID]
        if after >= 31:
            return 0.0
        hand ^= entry[MOVED]
        value = hand_value(scoring, hand)
        if move == KEPT_HAND:
            chance *= 1.0 if value > BLIND_SWAP_AT else 0.02 + odd
            continue
        if entry[COULD_KNOCK]:
            knocks = max(0.0, min((int(value) - low + 1) / (high - low + 1), 1.0))
            slip = 0.01 + odd / 4
            chance *= knocks + slip / (1 + (value - low) ** 2) if move == KNOCK else 1 - knocks + slip
        if move != KNOCK:
            expected, best = best_swap(scoring, hand, entry[WIDOW], value)
            chance *= 1.0 if move == expected else (0.15 + odd if after == best else odd / (1 + (best - after) / 2))
    return chance
