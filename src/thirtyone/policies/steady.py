"""The bot `steady` tracks the cards that its opponents take, and plays for the hand that it can reach."""

from thirtyone.policies.greedy import best_discard
from thirtyone.policies.packed import (
    CLUBS,
    DISCARDING,
    DRAW,
    KNOCK,
    OPENING,
    PASS,
    SWAP_ALL,
    TAKE,
    PackedView,
    allows,
    discard,
    is_last_swap,
    knocking_from,
    next_may_take,
    points,
    stands_after,
    suit_of,
    swap,
    total,
)
from thirtyone.policies.packed_rules import ALL_BUT_HIGHEST, FINAL_PASS
from thirtyone.policies.primitives import count, hand_value, highest, lowest
from thirtyone.policies.steady_weights import PILE, WIDOW, SteadyWeights

PATIENCE = 5  # laps, after which ending the round looks better with each one
CERTAIN = 1000.0
SETTLING = 2.0  # points lost for each by which a final hand falls short


def steady(view: PackedView) -> int:
    return steady_with(view, WIDOW if view.rules.widow else PILE)


def steady_with(view: PackedView, w: SteadyWeights) -> int:
    if view.phase == DISCARDING:
        return closing(view, w, discard(choose_discard(view, w, view.hand, view.must_keep)[0]))
    value = hand_value(view.rules.scoring, view.hand)
    if view.phase == OPENING:
        return SWAP_ALL if value <= w.blind_swap + (5 if view.rules.short_deck else 0) else PASS
    move, gain = choose_swap(view, w) if view.rules.widow else choose_source(view, w, value)
    if move == KNOCK:
        return move
    if view.rules.knock_after_move and move != PASS:
        return closing(view, w, move) if view.rules.widow else move
    if view.may_knock and gain < CERTAIN / 2 and value >= knock_value(view, w) + w.knock_gain * max(gain, 0.0):
        return KNOCK
    return move


def closing(view: PackedView, w: SteadyWeights, move: int) -> int:
    """End a discard or a swap with a knock, where that is allowed and the hand is worth one."""
    return knocking_from(view, move, knock_value(view, w)) if view.rules.knock_after_move else move


def choose_source(view: PackedView, w: SteadyWeights, value: float) -> tuple[int, float]:
    """Choose between a draw and a take, and return how much taking gains."""
    cards = view.hand | view.face_up
    if view.last_turn:
        after = best_discard(view.rules.scoring, cards, view.face_up)[1]
        needed = to_beat(view, w) + w.last_needed
        return (TAKE if after > value and after >= min(needed, value + w.last_gain, 31) else DRAW), 0.0
    now = outlook(view, w, view.hand)
    gain = choose_discard(view, w, cards, view.face_up)[1] - now - w.take_base - w.take_slope * (31 - now)
    return (TAKE if gain > 0 else DRAW), gain


def choose_discard(view: PackedView, w: SteadyWeights, cards: int, must_keep: int) -> tuple[int, float]:
    choice, best, rest = 0, -CERTAIN, cards ^ must_keep
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        worth = outlook(view, w, cards ^ 1 << card) - cost_of_leaving(view, w, 1 << card)
        if worth > best:
            choice, best = card, worth
    return choice, best


def choose_swap(view: PackedView, w: SteadyWeights) -> tuple[int, float]:
    """Return the best exchange with the widow, or a pass, and what it gains over passing."""
    if not view.may_swap:
        return (PASS if allows(view, PASS) else KNOCK), 0.0
    passing = outlook(view, w, view.hand) - cost_of_leaving(view, w, view.face_up)
    if not view.last_turn:
        passing += w.take_base + impatience(view)
        if stands_after(view, PASS):
            passing += settling(view, w, view.hand)
    choice, best, hand = PASS, passing if allows(view, PASS) else -CERTAIN, view.hand
    while hand:
        give, widow = lowest(hand), view.face_up
        hand &= hand - 1
        while widow:
            take = highest(widow)
            widow ^= 1 << take
            both = 1 << give | 1 << take
            worth = outlook(view, w, view.hand ^ both) - cost_of_leaving(view, w, view.face_up ^ both)
            if worth > best:
                choice, best = swap(give, take), worth
    worth = outlook(view, w, view.face_up) - cost_of_leaving(view, w, view.hand) - w.shown_cost
    if is_last_swap(view.rules, SWAP_ALL) and not view.last_turn:
        worth += settling(view, w, view.face_up)
    return (SWAP_ALL, worth - passing) if worth > best and allows(view, SWAP_ALL) else (choice, best - passing)


def settling(view: PackedView, w: SteadyWeights, hand: int) -> float:
    """Return what to add to the worth of a move that makes `hand` final: much less if it is not worth a knock."""
    return SETTLING * min(0.0, hand_value(view.rules.scoring, hand) - knock_value(view, w))


def outlook(view: PackedView, w: SteadyWeights, hand: int) -> float:
    """Estimate what a hand may be worth after a few more turns. On the last turn that is its value."""
    value = hand_value(view.rules.scoring, hand)
    if value >= 31:
        return CERTAIN
    if view.last_turn:
        return value
    best = second = 0.0
    for suit in range(4):
        cards = hand & CLUBS << suit
        if cards:
            size, worth = count(cards), float(total(cards))
            if size == 3:
                worth += w.three_upgrade * (10 - points(lowest(cards)))
            elif size == 2:
                worth += w.two_bonus + w.two_upgrade * (20 - worth)
            else:
                worth += w.one_bonus + w.one_upgrade * (10 - worth)
            if cards >> 48:
                worth += w.ace_bonus
            best, second = max(best, worth), max(second, min(best, worth))
    middle = lowest(hand & (hand - 1)) >> 2
    if view.rules.three_of_a_kind and (middle == lowest(hand) >> 2 or middle == highest(hand) >> 2):
        best += w.pair_bonus
    return max(value, best + w.second_suit * second)


def cost_of_leaving(view: PackedView, w: SteadyWeights, face_up: int) -> float:
    """Estimate the cost of leaving these cards to the next player."""
    if not next_may_take(view):
        return 0.0
    known, cost, rest = view.known[0], 0.0, face_up
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        matching = known & suit_of(card)
        if count(matching) == 3:
            matching &= matching - 1
        weight = (w.gift_any, w.gift_one, w.gift_two)[count(matching)]
        blitz = w.gift_blitz if total(matching) + points(card) == 31 else 0.0
        cost = max(cost, weight * max(0.0, points(card) - w.gift_floor) + blitz)
    if view.rules.widow:
        whole = hand_value(view.rules.scoring, face_up)
        cost = max(cost, w.gift_blitz if whole >= 31 else w.gift_widow * (whole - estimate(view, w, 0)))
    return cost / (1 + w.gift_crowd * (view.players - 2))


def estimate(view: PackedView, w: SteadyWeights, place: int) -> float:
    """Guess the value of an opponent's hand."""
    known = view.known[place]
    if count(known) == 3:
        return hand_value(view.rules.scoring, known) + w.guess_three
    laps = view.turns / view.players
    guess = w.guess_start + w.guess_rise * laps / (laps + w.guess_pace)
    if view.rules.short_deck:
        guess += w.guess_short_deck
    if count(known) == 1:
        guess += w.guess_one + w.guess_one_points * (total(known) - 10)
    elif count(known) == 2:
        suited = known & suit_of(lowest(known)) == known
        guess = total(known) + w.guess_two if suited else guess + w.guess_mixed
    return max(guess, w.guess_knocker) if place == view.knocker else guess


def to_beat(view: PackedView, w: SteadyWeights) -> float:
    """Guess the value to beat: the opponents' lowest, or their highest where all but the highest pay."""
    if view.rules.showdown_charges == ALL_BUT_HIGHEST:
        guess = 0.0
        for place in range(view.players - 1):
            guess = max(guess, estimate(view, w, place))
        return guess + w.crowd * (1 - 2 / view.players)
    guess = CERTAIN
    for place in range(view.players - 1):
        guess = min(guess, estimate(view, w, place))
    return guess - w.crowd * (1 - 2 / view.players)


def knock_value(view: PackedView, w: SteadyWeights) -> float:
    """Return the lowest value that is worth a knock."""
    needed = w.knock_base + w.knock_weakest * (to_beat(view, w) - 20)
    needed += w.knock_lap * min(view.turns / view.players, PATIENCE) + w.knock_gift * cost_of_leaving(
        view, w, view.face_up
    )
    if view.rules.knock_penalty == 1 or view.rules.passing == FINAL_PASS:
        needed -= w.knock_cheap
    return min(needed, w.knock_always) - impatience(view) / 2


def impatience(view: PackedView) -> float:
    if view.rules.passing == FINAL_PASS:
        # Nobody can wait by passing, so a long round would be one of idle swaps.
        return 2 * max(0.0, view.turns / view.players - PATIENCE / 2)
    return max(0.0, view.turns / view.players - PATIENCE * (1 if view.rules.widow else 2))
