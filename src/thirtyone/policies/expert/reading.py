"""Reading the table: the inputs that are the same whichever option is chosen."""

from thirtyone.policies.expert import inputs as at
from thirtyone.policies.expert.notes import (
    FLOOR,
    GAVE,
    HIGHEST_UNKNOCKED,
    IDLES,
    KNOCKS,
    LAST,
    LIVES,
    LOWEST_KNOCK,
    PICKS,
    REJECTED,
    ROUNDS,
    SWAPPED,
    TOOK,
    TOOK_TOP,
    Row,
    Rows,
    Setting,
)
from thirtyone.policies.packed import PackedView, points, suit_of, total
from thirtyone.policies.primitives import count, hand_value, highest

# The columns of a reading, which has a row for each opponent: the suit they seem to collect, how many of it they are
# known to hold (3 if the whole hand is known), the best card of it that they turned down, and a guess at their value.
SUIT, HELD, REFUSED, GUESS, TURNED_DOWN = range(5)
READING_COLUMNS = 5


def crowd(players: int) -> int:
    return players - 2 if players <= 4 else 3 if players <= 6 else 4


def read_table(view: PackedView, setting: Setting, notes: Rows, reading: Rows, on: Row) -> int:
    """Fill in `reading`, and `on` with the inputs that are on. Gives how many they are."""
    players, lap = view.players, view.turns // view.players
    lives, size = notes[setting.seat][LIVES], at.TABLE_INPUTS
    knocks, lowest_knock, highest_held, rounds = 0, 99, 0, 0
    for place in range(players - 1):
        row = notes[setting.opponents[place]]
        _read_opponent(view, place, row, reading[place])
        size = _opponent_inputs(view, place, row, reading[place], lives, on, size)
        knocks, rounds = knocks + row[KNOCKS], rounds + row[ROUNDS]
        lowest_knock = min(lowest_knock, row[LOWEST_KNOCK] if row[KNOCKS] else 99)
        highest_held = max(highest_held, row[HIGHEST_UNKNOCKED])
    if view.widow:
        stock = 6 * setting.new_widow + (min(setting.stock // 3, 5) if setting.new_widow else 0)
    else:
        stock = 6 * setting.empty_stock + min(2 * setting.stock // players, 5)
    on[0] = at.TABLE_LAP + (players - 2) * 8 + min(lap, 7)
    on[1] = at.TABLE_PLACE + min(lap, 2) * 9 + view.turns - lap * players
    on[2] = at.TABLE_LIVES + crowd(players) * 6 + min(lives, 6) - 1
    on[3] = at.RULE_SCORING + view.scoring * 2 + view.short_deck
    on[4] = at.RULE_PAYING + (view.knock_penalty - 1) * 4 + setting.blitz_charges_all * 2 + setting.high_card
    on[5] = at.RULE_TIED_KNOCKER + setting.tied_knocker
    on[6] = at.RULE_KNOCKING + max(0, setting.knock_minimum - 16) // 2 * 2 + (lap == 0 and not setting.first_lap_knock)
    on[7] = at.RULE_LAPS_LEFT + max(0, min(setting.lap_limit - lap - 1, 4))
    on[8] = at.RULE_STOCK + stock
    on[9] = at.HABIT_KNOCKS + _knock_level(lowest_knock, knocks) * 3 + min(knocks // 2, 2)
    on[10] = at.HABIT_HOLDS + max(0, highest_held - 20) * 3 + min(rounds // 3, 2)
    on[11] = at.KNOCK_STATE + (view.knocker + 1) * 2 + setting.forgetful
    return size


def _knock_level(lowest_knock: int, knocks: int) -> int:
    return max(1, lowest_knock - 15) if knocks else 0


def _read_opponent(view: PackedView, place: int, row: Row, read: Row) -> None:
    known, idles = view.known[place], min(row[IDLES], 4)
    suit = 0
    if known:
        suit = suit_of(row[TOOK] - 1 if row[TOOK] and known >> (row[TOOK] - 1) & 1 else highest(known))
    held, worth = count(known & suit), total(known & suit)
    refused = points(highest(row[REJECTED] & suit)) if row[REJECTED] & suit else 0
    if count(known) == 3:
        held, guess = 3, int(hand_value(view.scoring, known))
    else:
        if held == 2:
            guess = worth + max(refused + 1, 3 + idles)
        elif held == 1:
            guess = worth + max(2 * refused + 2, 8 + idles) if count(known) == 1 else worth + 8
        else:
            guess = 14 + 2 * idles + (4 if view.short_deck else 0)
        guess = min(30, max(guess, row[FLOOR] + 2, 26 if place == view.knocker else 0))
    read[SUIT], read[HELD], read[REFUSED], read[GUESS], read[TURNED_DOWN] = suit, held, refused, guess, row[REJECTED]


def _opponent_inputs(view: PackedView, place: int, row: Row, read: Row, lives: int, on: Row, size: int) -> int:
    slot, known, held = min(place, at.SLOTS - 1), view.known[place], read[HELD]
    standing = 0 if view.knocker < 0 else 1 if place == view.knocker else 2 if place > view.knocker else 3
    cards = 35 + read[GUESS] if held == 3 else total(known & read[SUIT]) + (12 if held == 2 else 0)
    gave = points(row[GAVE] - 1) if row[GAVE] else 0
    gave_own_suit = row[GAVE] > 0 and read[SUIT] >> (row[GAVE] - 1) & 1 == 1
    knocks = row[KNOCKS]
    on[size] = at.THEIR_LAST + (slot * 4 + standing) * 8 + row[LAST]
    on[size + 1] = at.THEIR_CARDS + slot * 68 + cards
    on[size + 2] = at.THEIR_REJECTED + (slot * 4 + held) * 12 + read[REFUSED]
    on[size + 3] = at.THEIR_FLOOR + slot * 31 + row[FLOOR]
    on[size + 4] = (
        at.THEIR_TURNS + ((slot * 4 + min(row[PICKS], 3)) * 5 + min(row[IDLES], 4)) * 2 + (count(known) > held)
    )
    on[size + 5] = at.THEIR_GIFT + ((slot * 12 + gave) * 2 + gave_own_suit) * 2 + (row[LAST] in (TOOK_TOP, SWAPPED))
    on[size + 6] = at.THEIR_LIVES + (slot * 5 + min(row[LIVES], 5) - 1) * 4 + min(lives, 4) - 1
    on[size + 7] = at.THEIR_KNOCKS + slot * 16 + _knock_level(row[LOWEST_KNOCK], knocks)
    on[size + 8] = at.THEIR_HOLDS + (slot * 11 + max(0, row[HIGHEST_UNKNOCKED] - 20)) * 3 + min(knocks, 2)
    on[size + 9] = at.THEIR_ROUNDS + (slot * 6 + min(row[ROUNDS], 5)) * 4 + min(knocks, 3)
    return size + at.OPPONENT_INPUTS
