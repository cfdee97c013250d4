"""Lays out the net's inputs. A position switches on one input of each block, whose size is the product of its factors.

Any change here, or in how the inputs are chosen, needs a new FINGERPRINT and nets that are trained again.
"""

from math import prod

# This is a hash of the inputs that are on in fixed positions. `tests/expert/test_features.py` works it out.
FINGERPRINT = "f34d3c6f99db8bd9"

_sizes = [0]


def _block(*factors: int) -> int:
    _sizes.append(prod(factors))
    return sum(_sizes[:-1])


SLOTS = 4  # the next three opponents have inputs of their own, and the rest share
VALUES = 34  # 0 to 32, then 30½
GAPS = 25

# These describe the table.
TABLE_LAP = _block(8, 8)
TABLE_PLACE = _block(3, 9)
TABLE_LIVES = _block(5, 6)
RULE_SCORING = _block(12, 2)
RULE_PAYING = _block(2, 2, 2)
RULE_TIED_KNOCKER = _block(4)
RULE_KNOCKING = _block(8, 2)
RULE_LAPS_LEFT = _block(5)
RULE_STOCK = _block(3, 6)
HABIT_KNOCKS = _block(16, 3)
HABIT_HOLDS = _block(11, 3)
KNOCK_STATE = _block(9, 2)

# These describe each opponent.
THEIR_LAST = _block(SLOTS, 4, 8)
THEIR_CARDS = _block(SLOTS, 68)
THEIR_REJECTED = _block(SLOTS, 4, 12)
THEIR_FLOOR = _block(SLOTS, 31)
THEIR_TURNS = _block(SLOTS, 4, 5, 2)
THEIR_GIFT = _block(SLOTS, 12, 2, 2)
THEIR_LIVES = _block(SLOTS, 5, 4)
THEIR_KNOCKS = _block(SLOTS, 16)
THEIR_HOLDS = _block(SLOTS, 11, 3)
THEIR_ROUNDS = _block(SLOTS, 6, 4)

# These describe the hand and the face-up cards that an option leaves.
VALUE_BY_KIND = _block(7, VALUES)
VALUE_BY_LAP = _block(2, 7, VALUES)
VALUE_BY_CROWD = _block(2, 5, VALUES)
SHAPE = _block(3, 12, 2)
ODD_CARD = _block(3, 12, 2)
PROSPECTS = _block(2, 3, 16)
BLITZ_OUTS = _block(5, 7)
SHOWN = _block(4, 7)
LEFT = _block(4, VALUES)
LEFT_FOR_ME = _block(2, 13)
PASSES_TO_GO = _block(4, 5)
LEAD = _block(3, 3, GAPS)
SURELY_AHEAD = _block(3, 3)

# These compare the option with each opponent.
GAP_NOW = _block(SLOTS, 2, 3, GAPS)
GAP_AFTER = _block(SLOTS, 2, GAPS)
OFFER = _block(SLOTS, 4, 14)
WHOLE_OFFER = _block(SLOTS, 17)

# Earlier nets have only the inputs above their entry here. New inputs go last, so that those nets still play.
FIRST_FINGERPRINT = "17f8fa307ae977e0"
EARLIER_INPUTS = {FIRST_FINGERPRINT: sum(_sizes)}

RULE_MOVES = _block(2, 2)
THEIR_STYLE = _block(SLOTS, 4, 8)
THEIR_FEEDING = _block(SLOTS, 4, 6)
THEIR_HIGH_REFUSALS = _block(SLOTS, 4, 5, 2)
THEIR_OUTS = _block(SLOTS, 4, 3, 5)

# These say where the cards of each suit are, once the option is played.
OWN_OUTS = _block(3, 4, 5, 4)
OWN_SHOWN = _block(4, 11, 2, 2)
NEIGHBOURS = _block(4, 4, 3, 2)
BLOCKING = _block(6, 4, 2)
SPARE_CARD = _block(6, 6, 4)
DISCARD_WANTED = _block(6, 6, 2, 4)
DISCARD_SUIT = _block(6, 6, 2, 3)
SUIT_COUNTS = _block(4, 4, 4, 4)
SUIT_FOR_ME = _block(16, 11)
SUIT_FOR_NEXT = _block(16, 11)

# These look a few swaps ahead in a widow game.
THREATS = _block(9, 9)
FORCED_SWAP = _block(13, 2)
REACH = _block(VALUES)
REACH_GAP = _block(GAPS)
AFTER_REPLY = _block(2, GAPS)
AFTER_SECOND_REPLY = _block(GAPS + 1)

EARLIER_INPUTS["36b7c48563449086"] = sum(_sizes)

# These are for the regional rules, and for the limit on stalling.
RULE_REGIONAL = _block(3, 3, 2, 2)
RULE_CARDS = _block(2, 2)
ROUNDS_LEFT = _block(5, 5)
MOVERS = _block(4, 2, 2, 2)
THEIR_FREEDOM = _block(SLOTS, 2, 2, 4)
VALUE_BY_PASSING = _block(3, 2, VALUES)
LEAD_OVER_BEST = _block(2, 2, GAPS)
REOPENING = _block(4, 2, 4)

INPUTS = sum(_sizes)

TABLE_INPUTS, OPPONENT_INPUTS = 17, 15
OPTION_INPUTS, OPTION_OPPONENT_INPUTS = 16, 4
MAX_OPTIONS = 22
MAX_INPUTS = TABLE_INPUTS + 8 * OPPONENT_INPUTS

# The first output is how the round changes the chance of winning, in units of one life. The rest are log odds: that
# this player pays, that this player makes 31, that another does, and that any one given opponent pays.
WORTH, PAYING, OWN_31, THEIR_31, THEIR_PAYING = range(5)
OUTPUTS = 5
