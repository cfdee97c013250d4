"""The bot `timing` knocks by the number of turns and refuses small gains. It follows Tony Nowatzki's simulator."""

from thirtyone.policies.greedy import greedy, value_with_top
from thirtyone.policies.packed import CLUBS, DRAW, KNOCK, TAKE, TURN, PackedView, points, rank_of
from thirtyone.policies.primitives import count, hand_value, highest, lowest


def timing(view: PackedView) -> int:
    if view.rules.widow:
        return greedy(view, 25)
    first_players_turns = (view.turns + view.players - 1) // view.players
    knock_at = min(30, 21 + 2 * first_players_turns)
    if view.phase != TURN:
        return greedy(view, knock_at)
    value = hand_value(view.rules.scoring, view.hand)
    if view.may_knock and (value >= knock_at or someone_is_lower(view, value)):
        return KNOCK
    after = value_with_top(view)
    worth_it = after >= min(value + 5, 29) or points(lowest(view.face_up)) >= 10 or view.last_turn
    return TAKE if after > value and worth_it else DRAW


def someone_is_lower(view: PackedView, value: float) -> bool:
    found = False
    for place in range(view.players - 1):
        known = view.known[place]
        found = found or (known != 0 and most_possible(view, known) < value)
    return found


def most_possible(view: PackedView, known: int) -> float:
    """Return the most that a hand holding the `known` cards can be worth."""
    if count(known) == 3:
        return hand_value(view.rules.scoring, known)
    # Only the same rank and the top two of each suit can make the best hand.
    helpful = view.unseen & rank_of(lowest(known))
    for suit in range(4):
        cards = view.unseen & CLUBS << suit
        while count(cards) > 2:
            cards &= cards - 1
        helpful |= cards
    best = 0.0
    while helpful:
        card = 1 << highest(helpful)
        helpful ^= card
        if count(known) == 2:
            best = max(best, hand_value(view.rules.scoring, known | card))
            continue
        others = helpful
        while others:
            best = max(best, hand_value(view.rules.scoring, known | card | others & -others))
            others &= others - 1
    return best
