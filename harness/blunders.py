"""Finds the moves that a beginner can see are wrong. It asks the engine, and not the expert's counting."""

from itertools import combinations

from thirtyone import score
from thirtyone.engine.cards import DECKS
from thirtyone.engine.legality import hand_after
from thirtyone.expert.counting import MAX_REOPENINGS


def value_after(view, move):
    """Return the value that a move keeps, with the best discard after a take. A draw is not known."""
    if move == "take":
        return max(score(hand, view.rules).value for hand in combinations(view.hand + view.face_up, 3))
    hand = view.hand if move in ("pass", "knock") else hand_after(view.hand, view.widow, move)
    return score(hand, view.rules).value


def is_last_move(view):
    return len(view.standing) == len(view.playing) - 1


def keeps_less(view, move):
    if not is_last_move(view) or move == "draw":
        return False
    return value_after(view, move) < max(value_after(view, each) for each in view.legal_moves if each != "draw")


def least_held(view, seat):
    seen = {*view.hand, *view.widow, *view.discards, *(card for cards in view.known for card in cards)}
    unseen, known = [card for card in DECKS[view.rules.deck] if card not in seen], view.known[seat]
    return min(score((*known, *hidden), view.rules).value for hidden in combinations(unseen, 3 - len(known)))


def passes_into_loss(view, move):
    """Return whether a pass brings on a showdown that the open cards prove lost, when play could go on."""
    if move != "pass" or view.phase != "turn" or view.standing or view.passes + 1 < len(view.playing):
        return False
    if (view.rules.all_pass == "new_widow" and view.stock_size >= 3) or view.turns + 1 >= view.rules.lap_limit * len(
        view.playing
    ):
        return False
    if reopenings(view) >= MAX_REOPENINGS or len(view.legal_moves) <= 2:
        return False
    return all(least_held(view, seat) > view.score.value for seat in view.playing if seat != view.seat)


def reopenings(view):
    """Count this seat's swaps in this round that came after everyone else had passed."""
    found = passes = 0
    for event in view.round_events:
        found += event.seat == view.seat and bool(event.taken) and passes == len(view.playing) - 1
        passes = passes + 1 if event.kind == "pass" else 0
    return found


def stalls_again(view, move):
    """Return whether a swap that gains nothing keeps the round open once more than the expert may."""
    if view.rules.passing != "free" or view.passes + 1 < len(view.playing) or move == "pass" or move.knocks:
        return False
    return bool(view.widow) and reopenings(view) >= MAX_REOPENINGS and value_after(view, move) <= view.score.value


def swaps_to_and_fro(view, move):
    """Return whether a swap undoes this seat's last one, which itself undid the one before."""
    if not view.widow or move in ("pass", "knock") or not view.round_events:
        return False
    moved = set(view.hand) ^ set(hand_after(view.hand, view.widow, move))
    own = [{*event.laid, *event.taken} for event in view.round_events if event.seat == view.seat and event.laid]
    return own[-2:] == [moved, moved]


BLUNDERS = (keeps_less, passes_into_loss, stalls_again, swaps_to_and_fro)
