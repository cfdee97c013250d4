"""Whether to knock on a given value, estimated from the coach's advice on a sample of hands.

Where a pass is final and nobody knocks, that pass takes the knock's place throughout.
"""

import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import combinations, islice
from statistics import fmean
from typing import NamedTuple

from thirtyone.coach import facts
from thirtyone.coach.position import typed_position
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import DECKS, Cards
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, Score, score_hand
from thirtyone.engine.steps import KNOCK, PASS
from thirtyone.language import Problem, tr

LAPS = 6
LOWEST_KNOCK, LOWEST_TRIPLET = 12, 30
# `knock_table` uses the start of the same sample as `odds`, so the two cannot disagree.
SAMPLES, TABLE_SAMPLES = 72, 12

KnockTable = dict[int, list[float | None]]


class Shape(StrEnum):
    """The kinds of hand that play differently at one value."""

    ACE_AND_TEN = "ace_and_ten"  # of one suit, so that three cards make 31
    TWO_TENS = "two_tens"  # likewise, so that the ace does
    PAIR = "pair"  # any other two cards of a suit
    OTHER = "other"


class ShapeOdds(NamedTuple):
    shape: Shape
    example: Cards
    knocks: float  # the share of such hands with which the coach knocks
    paying_after_knock: float | None  # None where a knock is not allowed
    paying_playing_on: float
    verdict: str  # "knock", "play on", "either" where both are always sound, or else "depends"


class Odds(NamedTuple):
    value: float
    dealt_lower: float  # the share of freshly dealt hands that are worth less
    paying_after_knock: float | None
    paying_playing_on: float
    verdict: str  # that of the shapes, or "depends" where they differ
    shapes: list[ShapeOdds]


def shape_of(score: Score) -> Shape:
    suited = [card.points for card in score.cards if card.suit == score.cards[0].suit]
    if len(suited) > 1 and suited[1] == 10:
        return Shape.ACE_AND_TEN if suited[0] == 11 else Shape.TWO_TENS
    return Shape.PAIR if len(suited) == 2 else Shape.OTHER


@lru_cache(maxsize=8)
def hands_of(rules: Rules) -> dict[float, dict[Shape, list[Cards]]]:
    """Group all possible hands by value, lowest first, and then by shape."""
    hands: dict[float, dict[Shape, list[Cards]]] = defaultdict(lambda: defaultdict(list))
    for hand in combinations(DECKS[rules.deck], 3):
        score = score_hand(hand, rules)
        hands[score.value][shape_of(score)].append(hand)
    return {value: {shape: hands[value][shape] for shape in Shape if shape in hands[value]} for value in sorted(hands)}


def odds(rules: Rules, value: float, players: int, lap: int) -> Odds:
    hands = hands_of(rules)
    if value not in hands:
        # What was typed may be no hand's value at all, such as "inf".
        given = f"{value:g}"
        raise Problem(tr("no hand is worth {value} under these rules", value=given))
    if value >= BLITZ:
        raise Problem(tr("{value} ends the round at once, and its holder is safe", value=value))
    shapes = [_shape_odds(rules, value, shape, players, lap) for shape in hands[value]]
    weights = [len(hands[value][each.shape]) for each in shapes]
    knocking = [each.paying_after_knock for each in shapes if each.paying_after_knock is not None]
    return Odds(
        value=value,
        dealt_lower=facts.dealt_shares(rules, value)[0],
        paying_after_knock=fmean(knocking, weights) if knocking else None,
        paying_playing_on=fmean([each.paying_playing_on for each in shapes], weights),
        verdict=shapes[0].verdict if len({each.verdict for each in shapes}) == 1 else "depends",
        shapes=shapes,
    )


def _shape_odds(rules: Rules, value: float, shape: Shape, players: int, lap: int) -> ShapeOdds:
    verdicts = list(islice(sample(rules, value, shape, players, lap), SAMPLES))
    stop = PASS if rules.pass_is_final else KNOCK
    knocks = [each.best_for(stop) for each in verdicts if stop in each.view.legal_moves]
    others = [each.going.option if each.going else each.advised for each in verdicts]
    share = fmean(map(_stops, verdicts))
    if share in (0, 1):
        verdict = "knock" if share else "play on"
    else:
        pairs = zip(verdicts, knocks, others, strict=False)
        verdict = "depends" if any(each.beats(a, b) or each.beats(b, a) for each, a, b in pairs) else "either"
    paying = fmean(each.paying for each in knocks) if knocks else None
    return ShapeOdds(shape, verdicts[0].view.hand, share, paying, fmean(each.paying for each in others), verdict)


def _stops(verdict: Verdict) -> bool:
    return facts.stops(verdict.view, verdict.advised)


def sample(rules: Rules, value: float, shape: Shape, players: int, lap: int) -> Iterator[Verdict]:
    """Yield verdicts on random hands of this value and shape, in positions where no face-up card improves them."""
    # The sample is the same each time, so that the same question gets the same answer.
    rng, number = random.Random(31), 0
    while True:
        hand = rng.choice(hands_of(rules)[value][shape])
        # Steps of the golden ratio spread even a short sample evenly over the places.
        place, number = int(number * 0.618 % 1 * players) + 1, number + 1
        yield Verdict(typed_position(rules, hand, _idle_cards(rules, hand, rng), players, lap, place=place))


def _idle_cards(rules: Rules, hand: Cards, rng: random.Random) -> Cards:
    """Pick face-up cards that do not improve the hand, if possible. Low cards are favoured, as in real play."""
    value, rest = score_hand(hand, rules).value, [card for card in DECKS[rules.deck] if card not in hand]
    idle = [
        card
        for card in rest
        if all(score_hand(kept, rules).value <= value for kept in combinations(sorted((*hand, card)), 3))
    ]
    while True:
        drawn = rng.sample(idle if len(idle) >= 6 else rest, 2 if rules.exchange == "pile" else 6)
        cards = tuple(sorted(map(min, drawn[::2], drawn[1::2])))
        if len(cards) == 1 or value < LOWEST_KNOCK or score_hand(cards, rules).value <= value:
            return cards


def knock_table(rules: Rules, table_sizes: list[int]) -> KnockTable:
    """Return the lowest value at which the coach usually knocks, for each number of players and each lap.

    This covers only `Shape.OTHER`, because the other shapes have no single threshold.
    """
    laps = range(1, min(LAPS, rules.lap_limit) + 1)
    return {players: [knock_from(rules, players, lap) for lap in laps] for players in table_sizes}


@lru_cache(maxsize=1024)
def knock_from(rules: Rules, players: int, lap: int) -> float | None:
    shape = Shape.OTHER

    def mostly_knocks(value: float) -> bool:
        # The count ends once it is settled, which saves nearly half of the time.
        votes: Counter[bool] = Counter()
        for verdict in sample(rules, value, shape, players, lap):
            votes[_stops(verdict)] += 1
            if 2 * votes[True] > TABLE_SAMPLES or 2 * votes[False] >= TABLE_SAMPLES:
                break
        return 2 * votes[True] > TABLE_SAMPLES

    suited = [value for value, shapes in hands_of(rules).items() if shape in shapes]
    values = [value for value in suited if LOWEST_KNOCK <= value < LOWEST_TRIPLET]
    return next(iter(values[bisect_left(values, True, key=mostly_knocks) :]), None)
