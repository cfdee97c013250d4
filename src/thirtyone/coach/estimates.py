"""The figures for each option: the net's, corrected by measurement, and exact where they can be worked out."""

from functools import lru_cache
from math import exp, log

from thirtyone.coach import facts
from thirtyone.engine.round_end import is_replaced
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, THREE_ACES
from thirtyone.engine.steps import DRAW, KNOCK, PASS, without_knock
from thirtyone.engine.view import View
from thirtyone.expert import Opinion, opinions
from thirtyone.policies.packing import opponents
from thirtyone.words.rulebook import nearest_preset

# The weights of `risk_terms` in the log odds of losing the round. `benchmarks/honesty.py --fit` fits them anew.
RISK = {
    "draw": (1.07, -0.04, -0.07, 0.028, -0.12),
    "widow": (1.03, -0.06, 0.15, -0.113, -0.12),
    "schwimmen": (0.97, -0.13, -0.02, -0.037, -0.12),
    "scat": (1.01, 0.04, -0.08, -0.047, -0.12),
    "eenendertigen": (1.1, -0.03, -0.11, -0.004, -0.12),
}
# The error stops growing after so many laps.
LAST_LAP_THAT_COUNTS = 12


def estimates(view: View) -> list[Opinion]:
    found = [_with_certainties(view, each._replace(paying=_risk(view, each))) for each in opinions(view, search=False)]
    # The expert lists no knock after a 31, which changes nothing but is legal.
    won = {each.move: each for each in found if each.hand and facts.value_of(view, each.hand) >= BLITZ}
    closing = [move for move in view.legal_moves if move.knocks and without_knock(move) in won]
    found += [won[without_knock(move)]._replace(move=move, knocks=True, ruled_out=True) for move in closing]
    last = [(facts.value_of(view, each.hand), each) for each in found if each.ends_round and each.move is not DRAW]
    # At a showdown no hand does better than a higher one.
    for value, option in last:
        higher = [each for other, each in last if (other, not each.ruled_out) >= (value, not option.ruled_out)]
        paying, worth = max(each.paying for each in higher), min(each.worth for each in higher)
        found[found.index(option)] = option._replace(paying=paying, worth=worth)
    # A knock shows the same hand as a pass that ends the round, after the others have had another turn.
    for passing in [each for each in found if each.ends_round and each.move is PASS]:
        found = [_no_better_than(each, passing) if each.move is KNOCK else each for each in found]
    return found


def risk_terms(view: View, option: Opinion) -> tuple[float, ...]:
    """Return what the stated risk is made from. The net's own figure is for its own play, against its equals."""
    odds = min(max(option.paying, 0.001), 0.999)
    goes_on = not facts.is_final(view, option)
    log_odds, lap = log(odds / (1 - odds)), min(view.lap - 1, LAST_LAP_THAT_COUNTS)
    # The last term is for a bad hand that plays on, which recovers more often than the net expects.
    return log_odds, 1, goes_on, goes_on * lap, goes_on * max(0, log_odds)


def _risk(view: View, option: Opinion) -> float:
    """It is a whole percentage, so that it reads the same wherever it is shown. Only a certainty is 0 or 1."""
    terms = zip(_weights(view.rules), risk_terms(view, option), strict=True)
    return min(0.99, max(0.01, round(1 / (1 + exp(-sum(weight * term for weight, term in terms))), 2)))


@lru_cache(maxsize=64)
def _weights(rules: Rules) -> tuple[float, ...]:
    return RISK[nearest_preset(rules)[0]]


def _no_better_than(option: Opinion, other: Opinion) -> Opinion:
    return option._replace(paying=max(option.paying, min(other.paying, 0.99)), worth=min(option.worth, other.worth))


def _with_certainties(view: View, option: Opinion) -> Opinion:
    if not option.hand:
        return option
    # A widow that is replaced at once is no help to anyone.
    if facts.brings_new_widow(view, option) or is_replaced(view.rules, option.face_up, view.stock_size):
        option = option._replace(face_up=())
    value, rules = facts.value_of(view, option.hand), view.rules
    if value == THREE_ACES or (value == BLITZ and not (rules.blitz_last_turn and rules.three_aces)):
        return option._replace(paying=0.0)
    if not facts.is_final(view, option):
        return option
    shown = max(facts.held(view, seat) for seat in opponents(view))
    if shown == THREE_ACES or (shown == BLITZ > value and rules.blitz_charges == "all"):
        return option if option.move is DRAW else option._replace(paying=1.0)
    if option.lost:
        return option._replace(paying=1.0 if option.ends_round else 0.99)
    return option._replace(paying=0.0) if option.move is not DRAW and _is_safe(view, option, value) else option


def _is_safe(view: View, option: Opinion, value: float) -> bool:
    """Return whether a final hand cannot pay: another is surely lower, and nobody can still charge everyone."""
    rules, others = view.rules, opponents(view)
    lower = [seat for seat in others if (most := facts.reach(view, option, seat)) and most < value]
    threats = [seat for seat in facts.movers(view, option) if seat not in lower]
    if rules.showdown_charges == "all_but_highest":
        return lower == others
    aces_are_out = not rules.three_aces or sum(card.points == 11 for card in option.hand) > 1
    return bool(lower) and (not threats or (rules.blitz_charges == "lowest" and aces_are_out))
