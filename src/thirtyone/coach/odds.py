"""Says how good a value is on a given lap, averaged over the hands that have it and the cards that may lie face up."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

from thirtyone.coach.advice import NOISE
from thirtyone.coach.position import typed_position
from thirtyone.engine.cards import DECKS, Cards
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.steps import KNOCK
from thirtyone.expert import opinions
from thirtyone.language import Problem, tr

LAPS = 6
LOWEST_KNOCK = 15


class Odds(NamedTuple):
    value: float
    dealt_lower: float  # the share of freshly dealt hands that are worth less
    paying_after_knock: float | None  # None where a knock is not allowed
    paying_playing_on: float
    verdict: str  # for winning the game: "knock", "play on", or "either" where they are within the noise


@cache
def _hands(rules: Rules) -> dict[float, list[Cards]]:
    hands: dict[float, list[Cards]] = defaultdict(list)
    for hand in combinations(DECKS[rules.deck], 3):
        hands[score_hand(hand, rules).value].append(hand)
    return dict(sorted(hands.items()))


def odds(rules: Rules, value: float, players: int, lap: int, samples: int = 120) -> Odds:
    hands = _hands(rules)
    if value not in hands:
        # What was typed may be no hand's value at all, such as "inf".
        given = f"{value:g}"
        raise Problem(tr("no hand is worth {value} under these rules", value=given))
    if value >= BLITZ:
        raise Problem(tr("{value} ends the round at once, and its holder is safe", value=value))
    # The sample is the same each time, so that the same question gets the same answer.
    rng, knocking, playing_on = random.Random(31), [], []
    for sample in range(samples):
        hand = rng.choice(hands[value])
        face_up = _likely_face_up(rules, hand, rng)
        found = opinions(typed_position(rules, hand, face_up, players, lap, place=sample % players + 1))
        knocking += [opinion for opinion in found if opinion.move is KNOCK]
        playing_on.append(next(opinion for opinion in found if opinion.move is not KNOCK))
    lower = sum(len(each) for worth, each in hands.items() if worth < value) / sum(map(len, hands.values()))
    gain = median(a.rank - b.rank for a, b in zip(knocking, playing_on, strict=True)) if knocking else -1
    return Odds(
        value,
        lower,
        fmean(opinion.paying for opinion in knocking) if knocking else None,
        fmean(opinion.paying for opinion in playing_on),
        "knock" if gain > NOISE else "either" if gain > -NOISE else "play on",
    )


def _likely_face_up(rules: Rules, hand: Cards, rng: random.Random) -> Cards:
    """Draw face-up cards. Players leave low cards behind, so each is the lower of two."""
    drawn = rng.sample([card for card in DECKS[rules.deck] if card not in hand], 2 if rules.exchange == "pile" else 6)
    return tuple(map(min, drawn[::2], drawn[1::2]))


def knock_table(rules: Rules, table_sizes: list[int]) -> dict[int, list[float | None]]:
    """For each number of players, give the lowest value on which a knock is sound, on each lap from the first."""
    return {players: list(_knock_from(rules, players)) for players in table_sizes}


def _knock_from(rules: Rules, players: int) -> Iterator[float | None]:
    values = [value for value in _hands(rules) if LOWEST_KNOCK <= value < BLITZ]
    for lap in range(1, min(LAPS, rules.lap_limit) + 1):
        sound = next((each for each in values if odds(rules, each, players, lap, 18).verdict != "play on"), None)
        # A later lap never asks less.
        values = [value for value in values if value >= (sound or 0)]
        yield sound
