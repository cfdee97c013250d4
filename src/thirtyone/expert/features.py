"""Chooses the net's inputs that are on: those of the table, and those of the position that each option leaves."""

from thirtyone.expert import inputs
from thirtyone.expert.notes import (
    COULD_FEED,
    FED,
    FLOOR,
    GAVE,
    HIGHEST_UNKNOCKED,
    IDLES,
    JUDGED,
    KNOCKS,
    LAST,
    LIVES,
    LOWEST_KNOCK,
    PICKS,
    REOPENED,
    ROUNDS,
    SWAPPED,
    TELLING,
    TOOK_TOP,
    Row,
    Rows,
    tally,
)
from thirtyone.expert.options import FACE_UP, HAND, MOVE
from thirtyone.expert.position import PackedPosition
from thirtyone.expert.reading import (
    GUESS,
    HELD,
    REFUSED,
    SUIT,
    TURNED_DOWN,
    best_exchange,
    chose_to_stand,
    gap,
    main_suit,
    read_opponent,
)
from thirtyone.expert.suit_features import describe_suits, describe_their_suit
from thirtyone.policies.packed import (
    DRAW,
    OPENING,
    PASS,
    PackedView,
    action_of,
    is_last_swap,
    points,
    stands_after,
    suit_of,
    total,
)
from thirtyone.policies.packed_rules import ALL_PAY, HIGH_CARD, NEW_WIDOW, NO_SWAP_ALL
from thirtyone.policies.primitives import count, hand_value, highest, lowest

# These are the kinds of option. The two "last" kinds are those of a last turn, and a final pass is a knock.
DRAWING, LAST_DRAW, EXCHANGING, PASSING, KNOCKING, LAST_MOVE, OPENING_MOVE = range(7)


def crowd(players: int) -> int:
    """Return the bucket, from 0 to 4, for a number of players."""
    return players - 2 if players <= 4 else 3 if players <= 6 else 4


def describe_table(position: PackedPosition, reading: Rows, on: Row) -> int:
    """Fill in `reading`, fill `on` with the inputs that all options share, and return how many they are."""
    view, rules, notes = position.visible, position.visible.rules, position.notes
    players, lap = view.players, view.turns // view.players
    lives, size = notes[position.seat][LIVES], inputs.TABLE_INPUTS
    knock_count, lowest_knock, highest_held, rounds = 0, 99, 0, 0
    for place in range(players - 1):
        row = notes[position.opponents[place]]
        read_opponent(view, place, row, reading[place])
        size = _opponent_inputs(view, place, row, reading[place], lives, on, size)
        knock_count, rounds = knock_count + row[KNOCKS], rounds + row[ROUNDS]
        lowest_knock = min(lowest_knock, row[LOWEST_KNOCK] if row[KNOCKS] else 99)
        highest_held = max(highest_held, row[HIGHEST_UNKNOCKED])
    if rules.widow:
        stock = 6 + min(position.stock // 3, 5) if rules.all_pass == NEW_WIDOW else 0
    else:
        stock = 6 * rules.empty_stock + min(2 * position.stock // players, 5)
    on[0] = inputs.TABLE_LAP + (players - 2) * 8 + min(lap, 7)
    on[1] = inputs.TABLE_PLACE + min(lap, 2) * 9 + view.turns - lap * players
    on[2] = inputs.TABLE_LIVES + crowd(players) * 6 + min(lives, 6) - 1
    on[3] = inputs.RULE_SCORING + rules.scoring * 2 + rules.short_deck
    all_pay, high_card = rules.blitz_charges == ALL_PAY, rules.ties == HIGH_CARD
    on[4] = inputs.RULE_PAYING + (rules.knock_penalty - 1) * 4 + all_pay * 2 + high_card
    on[5] = inputs.RULE_TIED_KNOCKER + rules.tied_knocker
    on[6] = inputs.RULE_KNOCKING + max(0, rules.knock_minimum - 16) // 2 * 2 + (lap == 0 and not rules.first_lap_knock)
    on[7] = inputs.RULE_LAPS_LEFT + max(0, min(rules.lap_limit - lap - 1, 4))
    on[8] = inputs.RULE_STOCK + stock
    on[9] = inputs.HABIT_KNOCKS + _knock_level(lowest_knock, knock_count) * 3 + min(knock_count // 2, 2)
    on[10] = inputs.HABIT_HOLDS + max(0, highest_held - 20) * 3 + min(rounds // 3, 2)
    on[11] = inputs.KNOCK_STATE + (view.knocker + 1) * 2 + position.forgetful
    on[12] = inputs.RULE_MOVES + rules.knock_after_move * 2 + rules.low_widow * rules.widow
    _regional_inputs(position, on)
    return size


def _regional_inputs(position: PackedPosition, on: Row) -> None:
    view, rules, own = position.visible, position.visible.rules, position.notes[position.seat]
    most_lives, shown_31 = 0, False
    for place in range(view.players - 1):
        most_lives = max(most_lives, position.notes[position.opponents[place]][LIVES])
        shown_31 = shown_31 or (count(view.known[place]) == 3 and hand_value(rules.scoring, view.known[place]) >= 31)
    regional = ((rules.passing * 3 + rules.swap_all) * 2 + rules.blitz_last_turn) * 2 + rules.showdown_charges
    rounds_left = max(1, min(rules.round_limit - own[ROUNDS], 4)) if rules.round_limit else 0
    on[13] = inputs.RULE_REGIONAL + regional
    on[14] = inputs.RULE_CARDS + (rules.deck == 36) * 2 + (rules.throw_back or rules.widow)
    on[15] = inputs.ROUNDS_LEFT + rounds_left * 5 + max(0, min(own[LIVES] - most_lives + 2, 4))
    on[16] = inputs.MOVERS + ((min(view.movers, 3) * 2 + view.last_turn) * 2 + view.may_swap) * 2 + shown_31


def _knock_level(lowest_knock: int, knock_count: int) -> int:
    return max(1, lowest_knock - 15) if knock_count else 0


def _opponent_inputs(view: PackedView, place: int, row: Row, read: Row, lives: int, on: Row, size: int) -> int:
    slot, known, held = min(place, inputs.SLOTS - 1), view.known[place], read[HELD]
    stands = place >= view.movers
    standing = 1 if chose_to_stand(view, place) else 2 if stands else 3 if view.last_turn else 0
    cards = 35 + read[GUESS] if held == 3 else total(known & read[SUIT]) + (12 if held == 2 else 0)
    gave = points(row[GAVE] - 1) if row[GAVE] else 0
    gave_own_suit = row[GAVE] > 0 and read[SUIT] >> (row[GAVE] - 1) & 1 == 1
    knock_count = row[KNOCKS]
    on[size] = inputs.THEIR_LAST + (slot * 4 + standing) * 8 + row[LAST]
    on[size + 1] = inputs.THEIR_CARDS + slot * 68 + cards
    on[size + 2] = inputs.THEIR_REJECTED + (slot * 4 + held) * 12 + read[REFUSED]
    on[size + 3] = inputs.THEIR_FLOOR + slot * 31 + row[FLOOR]
    on[size + 4] = (
        inputs.THEIR_TURNS + ((slot * 4 + min(row[PICKS], 3)) * 5 + min(row[IDLES], 4)) * 2 + (count(known) > held)
    )
    on[size + 5] = inputs.THEIR_GIFT + ((slot * 12 + gave) * 2 + gave_own_suit) * 2 + (row[LAST] in (TOOK_TOP, SWAPPED))
    on[size + 6] = inputs.THEIR_LIVES + (slot * 5 + min(row[LIVES], 5) - 1) * 4 + min(lives, 4) - 1
    on[size + 7] = inputs.THEIR_KNOCKS + slot * 16 + _knock_level(row[LOWEST_KNOCK], knock_count)
    on[size + 8] = inputs.THEIR_HOLDS + (slot * 11 + max(0, row[HIGHEST_UNKNOCKED] - 20)) * 3 + min(knock_count, 2)
    on[size + 9] = inputs.THEIR_ROUNDS + (slot * 6 + min(row[ROUNDS], 5)) * 4 + min(knock_count, 3)
    on[size + 10] = inputs.THEIR_STYLE + (slot * 4 + min(tally(row, TELLING), 3)) * 8 + min(tally(row, JUDGED) // 2, 7)
    on[size + 11] = (
        inputs.THEIR_FEEDING + (slot * 4 + min(tally(row, FED), 3)) * 6 + min(tally(row, COULD_FEED) // 2, 5)
    )
    on[size + 12], on[size + 13] = describe_their_suit(view, slot, known, read)
    freedom = (slot * 2 + stands) * 2 + (view.swapped_all >> place & 1)
    on[size + 14] = inputs.THEIR_FREEDOM + freedom * 4 + min(row[REOPENED], 3)
    return size + inputs.OPPONENT_INPUTS


def describe_option(position: PackedPosition, reading: Rows, option: Row, on: Row) -> int:
    """Fill `on` with the inputs that the option switches on, and return how many they are."""
    view = position.visible
    action, hand, face_up, players = action_of(option[MOVE]), option[HAND], option[FACE_UP], view.players
    exact = hand_value(view.rules.scoring, hand) if hand else 0.0
    value = int(exact + 0.5)
    index = 33 if exact == 30.5 else value
    if view.phase == OPENING:
        kind = OPENING_MOVE
    elif action == DRAW:
        kind = LAST_DRAW if view.last_turn else DRAWING
    elif view.last_turn:
        kind = LAST_MOVE
    else:
        kind = KNOCKING if stands_after(view, option[MOVE]) else PASSING if action == PASS else EXCHANGING
    to_go = players - position.passes - 1 if kind == PASSING else players
    all_passed = to_go == 0 and not (view.rules.all_pass == NEW_WIDOW and position.stock >= 3)
    swaps_no_more = not view.may_swap or (kind == EXCHANGING and is_last_swap(view.rules, option[MOVE]))
    final = kind in (LAST_MOVE, KNOCKING) or all_passed or swaps_no_more
    movers = 0 if all_passed else view.movers
    on[0] = inputs.VALUE_BY_KIND + kind * inputs.VALUES + index
    on[1] = inputs.VALUE_BY_LAP + (final * 7 + min(view.turns // players, 6)) * inputs.VALUES + index
    on[2] = inputs.VALUE_BY_CROWD + (final * 5 + crowd(players)) * inputs.VALUES + index
    _hand_inputs(view, hand, kind, final, on)
    on[7] = inputs.SHOWN + count(hand & (position.shown | ~view.hand)) * 7 + kind
    whole = int(hand_value(view.rules.scoring, face_up) + 0.5) if view.rules.widow and face_up else 0
    left = count(face_up & main_suit(face_up)) * inputs.VALUES + (whole if view.rules.widow else total(face_up))
    on[8] = inputs.LEFT + (left if movers else 0)
    gain = best_exchange(view.rules.scoring, hand, face_up) - value if hand and not final else 0
    on[9] = inputs.LEFT_FOR_ME + (players > 2) * 13 + max(0, min(gain, 12))
    on[10] = inputs.PASSES_TO_GO + (min(to_go, 3) if kind == PASSING else 3) * 5 + crowd(players)
    weakest, strongest, beaten, size = 99, 0, 0, inputs.OPTION_INPUTS
    for place in range(players - 1):
        read, slot, moves = (
            reading[place],
            min(place, inputs.SLOTS - 1),
            place < movers and not view.swapped_all >> place & 1,
        )
        guess, held = read[GUESS], read[HELD]
        reaches = moves and (view.rules.widow or place == 0)
        offer, after = _offer(view, view.known[place], read, face_up) if reaches else (13, guess)
        after = max(after, whole) if reaches and view.rules.swap_all != NO_SWAP_ALL else after
        on[size] = inputs.GAP_NOW + ((slot * 2 + moves) * 3 + max(0, held - 1)) * inputs.GAPS + gap(value - guess)
        on[size + 1] = inputs.GAP_AFTER + (slot * 2 + final) * inputs.GAPS + gap(value - after)
        on[size + 2] = inputs.OFFER + (slot * 4 + held) * 14 + offer
        on[size + 3] = inputs.WHOLE_OFFER + slot * 17 + (max(0, min(whole - guess + 6, 15)) if reaches else 16)
        size += inputs.OPTION_OPPONENT_INPUTS
        weakest, strongest = min(weakest, after), max(strongest, after)
        beaten += held == 3 and after < value
    ending = 0 if not final else 1 if movers else 2
    on[11] = inputs.LEAD + (ending * 3 + min(crowd(players), 2)) * inputs.GAPS + gap(value - weakest)
    on[12] = inputs.SURELY_AHEAD + ending * 3 + min(beaten, 2)
    on[13] = inputs.VALUE_BY_PASSING + (view.rules.passing * 2 + final) * inputs.VALUES + index
    on[14] = inputs.LEAD_OVER_BEST + (view.rules.showdown_charges * 2 + final) * inputs.GAPS + gap(value - strongest)
    on[15] = _reopening(position, hand, exact)
    return describe_suits(position, reading, option, final, movers > 0, on, size)


def _reopening(position: PackedPosition, hand: int, value: float) -> int:
    """Return the input for how a move at a widow changes the hand, beside what the limit on stalling counts."""
    view = position.visible
    if not (view.rules.widow and hand):
        return inputs.REOPENING
    held = hand_value(view.rules.scoring, view.hand)
    change = 0 if hand == view.hand else 1 if value < held else 2 if value == held else 3
    reopened, others_passed = min(position.notes[position.seat][REOPENED], 3), position.passes + 1 == view.players
    return int(inputs.REOPENING + (reopened * 2 + others_passed) * 4 + change)


def _hand_inputs(view: PackedView, hand: int, kind: int, final: bool, on: Row) -> None:
    suit = main_suit(hand)
    main, odd = hand & suit, hand & ~suit
    size, worth = max(1, count(main)), total(main)
    weakest = points(lowest(main)) if main else 0
    middle = lowest(hand & (hand - 1)) >> 2 if hand else 0
    pair = view.rules.three_of_a_kind and hand != 0 and middle in (lowest(hand) >> 2, highest(hand) >> 2)
    gains, blitzes, outs = 0, 0, 0 if final else view.unseen & suit
    while outs:
        gain = points(lowest(outs)) - (weakest if size == 3 else 0)
        outs &= outs - 1
        gains, blitzes = gains + max(0, gain), blitzes + (worth + gain == 31)
    on[3] = inputs.SHAPE + ((size - 1) * 12 + weakest) * 2 + (main >> 48 != 0)
    on[4] = inputs.ODD_CARD + ((size - 1) * 12 + (points(highest(odd)) if odd else 0)) * 2 + pair
    prospects = gains * (20 if size == 3 else 7) // max(1, count(view.unseen))
    on[5] = inputs.PROSPECTS + (final * 3 + size - 1) * 16 + min(prospects, 15)
    on[6] = inputs.BLITZ_OUTS + min(blitzes, 4) * 7 + kind


def _offer(view: PackedView, known: int, read: Row, face_up: int) -> tuple[int, int]:
    """Rate the face-up cards for an opponent, 12 being a sure 31, and guess that opponent's value afterwards."""
    guess, held = read[GUESS], read[HELD]
    if held == 3:
        after = best_exchange(view.rules.scoring, known, face_up)
        return (12 if after >= 31 else min(after - guess, 11)), after
    best, cards = 0, face_up & read[SUIT] if held else face_up
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        turned_down = read[TURNED_DOWN] & suit_of(card)
        if not turned_down or points(card) > points(highest(turned_down)):
            best = points(card)
    worth = total(known & read[SUIT])
    if held == 2:
        return (12 if worth + best == 31 else best), max(guess, worth + best)
    return best, min(30, guess + (best - read[REFUSED]) // (2 if held else 4) if best else guess)
