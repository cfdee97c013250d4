"""Who loses a round, and what they pay."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from thirtyone.engine.cards import Cards
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import Score, score_hand

Seats = tuple[int, ...]
Scores = tuple[Score | None, ...]  # by seat; None for one that is out


class Ending(StrEnum):
    KNOCK = "knock"
    BLITZ = "blitz"
    THREE_ACES = "three_aces"
    ALL_PASS = "all_pass"
    EMPTY_STOCK = "empty_stock"
    LAP_LIMIT = "lap_limit"


class Judgement(NamedTuple):
    """The result of comparing the hands, before anyone pays."""

    ending: Ending
    knocker: int | None = None
    holders: Seats = ()  # of 31 or three aces
    lowest: Seats = ()  # all who share the lowest value, unless all others pay for a 31 or three aces
    losers: Seats = ()  # those of them whom the tie rule does not spare, or else all but the highest


class RoundResult(NamedTuple):
    """A finished round. `hands`, `scores`, `charges` and `lives` are indexed by seat.

    >>> game = Game(Rules(), ["Ann", "Bo"], seed=7)
    >>> game.play("knock")
    >>> game.play("pass")
    >>> game.results[0].losers, game.results[0].lives
    ((0,), (1, 3))
    """

    ending: Ending
    knocker: int | None
    holders: Seats
    lowest: Seats
    losers: Seats
    number: int
    dealer: int
    hands: tuple[Cards, ...]  # empty for a seat that was out
    scores: Scores
    charges: tuple[int, ...]
    lives: tuple[int, ...]
    out: Seats  # all who are out by now
    void: bool


_SUDDEN = (Ending.BLITZ, Ending.THREE_ACES)


def score_hands(rules: Rules, hands: Sequence[Cards]) -> Scores:
    return tuple([score_hand(hand, rules) if hand else None for hand in hands])


def all_others_pay(rules: Rules, ending: Ending) -> bool:
    return ending in _SUDDEN and (ending is Ending.THREE_ACES or rules.blitz_charges == "all")


def only_highest_is_safe(rules: Rules, ending: Ending) -> bool:
    return rules.showdown_charges == "all_but_highest" and ending not in _SUDDEN


def judge(rules: Rules, scores: Scores, ending: Ending, knocker: int | None) -> Judgement:
    values = {seat: score.value for seat, score in enumerate(scores) if score}
    holders: Seats = ()
    if ending in _SUDDEN:
        best = max(values.values())
        holders = tuple([seat for seat in values if values[seat] == best])
        values = {seat: value for seat, value in values.items() if value < best}
        if not values or all_others_pay(rules, ending):
            return Judgement(ending, knocker, holders)
    worst = min(values.values())
    lowest = tuple([seat for seat in values if values[seat] == worst])
    if only_highest_is_safe(rules, ending):
        best = max(values.values())
        safe = _break_tie(rules, scores, tuple([seat for seat in values if values[seat] == best]), max)
        return Judgement(ending, knocker, holders, lowest, tuple([seat for seat in values if seat not in safe]))
    return Judgement(ending, knocker, holders, lowest, _break_tie(rules, scores, lowest, min) if lowest[1:] else lowest)


def _break_tie(rules: Rules, scores: Scores, tied: Seats, extreme: Callable[..., list[int] | None]) -> Seats:
    """Return those of the tied seats that the tie rule leaves lowest, with `min`, or highest, with `max`."""
    compared = {
        seat: [card.rank for card in score.cards]
        for seat in tied
        if (score := scores[seat]) and (rules.ties == "high_card" or score.three_of_a_kind)
    }
    ranks = extreme(compared.values(), default=None)
    return tuple([seat for seat in tied if compared.get(seat, ranks) == ranks])


def _charges(rules: Rules, judgement: Judgement, playing: Seats) -> dict[int, int]:
    if all_others_pay(rules, judgement.ending):
        return {seat: 1 for seat in playing if seat not in judgement.holders}
    charges = dict.fromkeys(judgement.losers, 1)
    knocker = judgement.knocker
    if knocker is None or knocker not in charges or judgement.holders:
        return charges
    if only_highest_is_safe(rules, judgement.ending):
        return charges | {knocker: rules.knock_penalty}
    if len(charges) == 1 or rules.tied_knocker == "alone":
        return {knocker: rules.knock_penalty}
    return charges | {knocker: {"pays": rules.knock_penalty, "even": 1, "safe": 0}[rules.tied_knocker]}


def settle(
    rules: Rules, judgement: Judgement, lives: tuple[int, ...], playing: Seats, out: Seats
) -> tuple[tuple[int, ...], tuple[int, ...], Seats, bool]:
    """Charge the losers. Return the charges, the lives left, the seats that are out, and whether the round is void."""
    charges, left, gone = [0] * len(lives), [*lives], [*out]
    for seat, charge in _charges(rules, judgement, playing).items():
        charges[seat], left[seat] = charge, max(0, lives[seat] - charge)
        if charge and not (lives[seat] if rules.on_the_bus else left[seat]):
            gone.append(seat)
    if len(gone) == len(lives) or not (judgement.holders or judgement.lowest):
        return (0,) * len(lives), lives, out, True
    return tuple(charges), tuple(left), tuple(sorted(gone)), False


def winner_of(rules: Rules, lives: tuple[int, ...], playing: Seats, rounds: int) -> int | None:
    """Return the last seat in or, from the round limit on, one that has more lives than every other."""
    if 0 < rules.round_limit <= rounds:
        most = max(lives[seat] for seat in playing)
        playing = tuple([seat for seat in playing if lives[seat] == most])
    return playing[0] if len(playing) == 1 else None


def placings(results: Sequence[RoundResult]) -> tuple[int, ...]:
    """Return each seat's place, from 1: by lives if still in, then by when it went out. Equals share the better one."""
    ranks = [(sum(seat in result.out for result in results), -lives) for seat, lives in enumerate(results[-1].lives)]
    return tuple(1 + sum(other < own for other in ranks) for own in ranks)
