"""What a round and a game meant to the reader, in one line each."""

from collections.abc import Iterator, Sequence

from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ
from thirtyone.engine.settlement import RoundResult, only_highest_is_safe
from thirtyone.language import Entry, Phrase, tr, trc, trn
from thirtyone.words.phrases import Voice, lives
from thirtyone.words.showdown import headline, safe_seats

# An escape by no more than this many points is a highlight, and so is a loser's hand of at least this value.
NARROW, GOOD_HAND = 1, 27

_PAY = tr("{name} pays"), tr("{names} pay")
_ARE_SAFE = tr("Only {name} is safe"), tr("{names} are safe")


def verdict(result: RoundResult, voice: Voice) -> Phrase:
    """Return the headline of a showdown, as it concerns the reader."""
    you, payers = voice.you, [seat for seat, charge in enumerate(result.charges) if charge]
    if you in payers and you in result.out:
        return trc("headline", "You are out")
    if result.holders:
        return headline(result, voice)
    if not payers:
        return tr("Nobody pays")
    score = None if you is None else result.scores[you]
    if result.knocker in payers and (score is None or result.knocker == you):
        return voice.of_one(result.knocker, tr("Your knock failed"), tr("{name}'s knock failed"))
    for_highest = only_highest_is_safe(voice.rules, result.ending)
    if you is None or score is None:
        one, several = _ARE_SAFE if for_highest else _PAY
        return voice.of(safe_seats(result) if for_highest else payers, one, one, several, several)
    lead = margin_of(result, you, voice.rules)
    if you in payers and for_highest:
        return _beaten_by(-lead) if lead else tr("Beaten on a tie")
    if you in payers:
        return _lowest_by(-lead) if lead else tr("You tied for lowest")
    return _safe_by(lead) if lead else tr("Safe on a tie")


def highlight(results: Sequence[RoundResult], winner: int, voice: Voice) -> Phrase:
    """Return the most remarkable thing in a finished game, preferring the reader's own."""
    return next(_highlights(results, winner, voice))


def _highlights(results: Sequence[RoundResult], winner: int, voice: Voice) -> Iterator[Phrase]:
    you, feat = voice.you, _winners_feat(results, winner, voice)
    if feat and winner == you:
        yield feat
    if you is not None:
        yield from _blitzes(results, you, voice)
        compared = [each for each in results if each.scores[you] and each.lowest and not each.void]
        escapes = [(lead, each.number) for each in compared if (lead := margin_of(each, you, voice.rules)) > 0]
        if escapes and (closest := min(escapes))[0] <= NARROW:
            yield _escape(closest[0]).given(number=closest[1])
    if feat:
        yield feat
    yield from _blitzes(results, winner, voice)
    seat = you if you is not None and _best_hand(results, you)[0] >= GOOD_HAND else winner
    value, number = _best_hand(results, seat)
    best = (
        tr("Your best hand was {value}, in round {number}."),
        tr("{name}'s best hand was {value}, in round {number}."),
    )
    yield voice.of_one(seat, *best).given(value=value, number=number)


def _best_hand(results: Sequence[RoundResult], seat: int) -> tuple[float, int]:
    """Return a seat's highest value, and the first round in which it had it."""
    hands = [(score.value, each.number) for each in results if (score := each.scores[seat])]
    return max(hands, key=lambda hand: hand[0])


def _winners_feat(results: Sequence[RoundResult], winner: int, voice: Voice) -> Phrase | None:
    left = [each.lives[winner] for each in results]
    if left[-1] == voice.rules.lives and len(results) > 2:
        return voice.of_one(winner, tr("You did not lose a single round."), tr("{name} did not lose a single round."))
    # The round in which they fell so low is not one that they held out for.
    rounds = left.count(left[-1]) - 1
    if left[-1] == 0 and rounds > 0:
        you = trn("You won from the bus.", "You won after {count} rounds on the bus.", rounds)
        other = trn("{name} won from the bus.", "{name} won after {count} rounds on the bus.", rounds)
        return voice.of_one(winner, you, other)
    if left[-1] == 1 < voice.rules.lives and not voice.rules.on_the_bus and rounds > 2:
        you = tr("You held out for {count} rounds with {lives} left.")
        other = tr("{name} held out for {count} rounds with {lives} left.")
        return voice.of_one(winner, you, other).given(count=rounds, lives=lives(voice.rules, 1))
    return None


def _blitzes(results: Sequence[RoundResult], seat: int, voice: Voice) -> Iterator[Phrase]:
    rounds = [each.number for each in results if seat in each.holders and (s := each.scores[seat]) and s.value == BLITZ]
    if len(rounds) > 1:
        often = tr("You had 31 in {count} rounds."), tr("{name} had 31 in {count} rounds.")
        yield voice.of_one(seat, *often).given(count=len(rounds))
    elif rounds:
        once = tr("You had 31 in round {number}."), tr("{name} had 31 in round {number}.")
        yield voice.of_one(seat, *once).given(number=rounds[0])


def margin_of(result: RoundResult, seat: int, rules: Rules) -> float:
    """Return how far a hand was above the one that it had to beat."""
    values = {each: score.value for each, score in enumerate(result.scores) if score}
    return values.pop(seat) - (max if only_highest_is_safe(rules, result.ending) else min)(values.values())


def _safe_by(margin: float) -> Phrase:
    if margin == 0.5:
        return tr("Safe by half a point")
    return tr("Safe by one point") if margin == 1 else tr("Safe by {margin} points", margin=margin)


def _lowest_by(margin: float) -> Phrase:
    if margin == 0.5:
        return tr("Lowest by half a point")
    return tr("Lowest by one point") if margin == 1 else tr("Lowest by {margin} points", margin=margin)


def _beaten_by(margin: float) -> Phrase:
    if margin == 0.5:
        return tr("Beaten by half a point")
    return tr("Beaten by one point") if margin == 1 else tr("Beaten by {margin} points", margin=margin)


def _escape(margin: float) -> Entry:
    if margin == 0.5:
        return tr("You escaped by half a point in round {number}.")
    return tr("You escaped by one point in round {number}.")
