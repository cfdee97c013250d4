"""Packs a rule set into whole numbers. The fields derive from `engine/rules.py`, so a new rule needs nothing here."""

from collections import namedtuple
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from thirtyone.engine.options import Value
from thirtyone.engine.rules import OPTIONS, Rules
from thirtyone.policies.primitives import scoring_of

# Every option has a field. The last four save the hot paths from working them out.
FIELDS = (*OPTIONS, "scoring", "widow", "short_deck", "lowest_card")

if TYPE_CHECKING:
    # A type checker cannot see fields that are worked out at run time.
    PackedRules: TypeAlias = Any
else:
    PackedRules = namedtuple("PackedRules", FIELDS)


def pack_option(name: str, value: Value) -> int:
    """Return an option's value as an integer: a flag or number as it is, or a choice's index."""
    values = OPTIONS[name].values
    if isinstance(values, Mapping) and not all(isinstance(choice, int) for choice in values):
        return list(values).index(value)
    return int(value)


ALL_PAY = pack_option("blitz_charges", "all")
HIGH_CARD = pack_option("ties", "high_card")
EVEN, SAFE, ALONE = (pack_option("tied_knocker", choice) for choice in ("even", "safe", "alone"))
REDEAL, RESHUFFLE = pack_option("empty_stock", "redeal"), pack_option("empty_stock", "reshuffle")
DEALER_OPENS, NOBODY_OPENS = pack_option("opening", "dealer"), pack_option("opening", "none")
NEW_WIDOW = pack_option("all_pass", "new_widow")
REPLACE_LOW = pack_option("low_widow", "replace")
FREE_PASSING, NO_PASSING, FINAL_PASS = (pack_option("passing", choice) for choice in ("free", "never", "final"))
FREE_SWAP_ALL, LAST_SWAP_ALL, NO_SWAP_ALL = (pack_option("swap_all", choice) for choice in ("free", "last", "never"))
ALL_BUT_HIGHEST = pack_option("showdown_charges", "all_but_highest")


@lru_cache(maxsize=256)
def pack_rules(rules: Rules) -> PackedRules:
    numbers = {name: pack_option(name, value) for name, value in rules.to_dict().items()}
    if rules.exchange == "pile":
        # This spares every reader of these two from asking for the exchange first.
        numbers |= {"passing": FREE_PASSING, "swap_all": FREE_SWAP_ALL}
    return PackedRules(
        **numbers,
        scoring=scoring_of(rules),
        widow=int(rules.exchange == "widow"),
        short_deck=int(rules.deck < 52),
        lowest_card=52 - rules.deck,
    )
