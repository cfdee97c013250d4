"""Descriptions of how a round ended, who pays and why.

The sentences without a hand's value are only for score sheets, which address nobody, so they have no "you" form.
"""

from thirtyone.engine.rules import Rules
from thirtyone.engine.settlement import Ending, RoundResult, Seats, all_others_pay, only_highest_is_safe, winner_of
from thirtyone.language import Phrase, tr, trc
from thirtyone.words.phrases import Voice, has_tokens, lives

_HEADLINES = {
    Ending.ALL_PASS: tr("Everyone passed"),
    Ending.EMPTY_STOCK: tr("The stock ran out"),
    Ending.LAP_LIMIT: tr("Nobody knocked in time"),
}
_HEADLINES_WITHOUT_KNOCKS = {Ending.ALL_PASS: tr("Everyone stands"), Ending.LAP_LIMIT: tr("That was the last lap")}


def headline(result: RoundResult, voice: Voice) -> Phrase:
    if result.ending is Ending.THREE_ACES:
        return voice.of_one(result.holders[0], tr("You have three aces!"), tr("{name} has three aces!"))
    if result.holders:
        return voice.of(
            result.holders,
            tr("You have 31!"),
            tr("{name} has 31!"),
            trc("you and others", "{names} have 31!"),
            tr("{names} have 31!"),
        )
    if result.ending is Ending.KNOCK and result.knocker is not None:
        return voice.of_one(result.knocker, tr("You knocked"), tr("{name} knocked"))
    return (_HEADLINES_WITHOUT_KNOCKS if voice.rules.pass_is_final else _HEADLINES)[result.ending]


def explain_result(result: RoundResult, voice: Voice) -> list[Phrase]:
    """Describe who pays and why, who is out or on the bus, and what follows at the round limit."""
    return [*_payments(result, voice), *_at_the_limit(result, voice)]


def winner_after(result: RoundResult, rules: Rules) -> int | None:
    """Return who has won the game, if this round ended it."""
    still_in = tuple(seat for seat in range(len(result.lives)) if seat not in result.out)
    return winner_of(rules, result.lives, still_in, result.number)


def safe_seats(result: RoundResult) -> Seats:
    """Return those who played the round and pay nothing."""
    return tuple(seat for seat, charge in enumerate(result.charges) if not charge and seat not in result.out)


def broke_seats(result: RoundResult) -> Seats:
    """Return those who pay for the round and have no lives left. They are out, or on the bus."""
    return tuple(seat for seat, charge in enumerate(result.charges) if charge and not result.lives[seat])


def _payments(result: RoundResult, voice: Voice) -> list[Phrase]:
    if result.void:
        if not result.losers:
            return [tr("The round is void and nobody pays.")]
        return [_lowest(result, voice), tr("That would put everyone out, so the round is void and nobody pays.")]
    if not any(result.charges):
        return [tr("Everyone has 31, so nobody pays.") if result.holders else tr("Everyone tied, so nobody pays.")]
    return [*_who_pays(result, voice), *_eliminations(result, voice)]


def _at_the_limit(result: RoundResult, voice: Voice) -> list[Phrase]:
    if not 0 < voice.rules.round_limit <= result.number or len(result.out) == len(result.lives) - 1:
        return []
    winner = winner_after(result, voice.rules)
    if winner is None:
        return [tr("The lead is shared, so there is an extra round.")]
    if has_tokens(voice.rules):
        most = tr("You have the most tokens."), tr("{name} has the most tokens.")
    else:
        most = tr("You have the most lives."), tr("{name} has the most lives.")
    return [tr("That was the last round."), voice.of_one(winner, *most)]


def announce_winner(seat: int, voice: Voice) -> Phrase:
    return voice.of_one(seat, tr("You win the game!"), tr("{name} wins the game!"))


def _lowest(result: RoundResult, voice: Voice) -> Phrase:
    tied, score = result.lowest, result.scores[result.lowest[0]]
    if score is None:
        one, several = tr("{name} was lowest."), tr("{names} tied for lowest.")
        return voice.of(tied, one, one, several, several)
    return voice.of(
        tied,
        tr("You were lowest with {value}."),
        tr("{name} was lowest with {value}."),
        trc("you and others", "{names} tied for lowest with {value}."),
        tr("{names} tied for lowest with {value}."),
    ).given(value=score.value)


def _who_pays(result: RoundResult, voice: Voice) -> list[Phrase]:
    rules, losers, charges = voice.rules, result.losers, result.charges
    if all_others_pay(rules, result.ending):
        return _the_rest_pay(result, voice)
    if only_highest_is_safe(rules, result.ending):
        return [*_highest(result, voice), *_failed_knock(result, voice), *_the_rest_pay(result, voice)]
    knocker = None if result.holders else result.knocker
    if len(result.lowest) == 1:
        return [_only_loser(result, losers[0] == knocker, voice)]
    lines = [_lowest(result, voice), *_tie_break(result, result.lowest, voice)]
    if knocker in losers and len(losers) > 1 and rules.tied_knocker == "safe":
        lines.append(tr("A knocker who ties is safe."))
    if knocker in losers and len(losers) > 1 and rules.tied_knocker == "alone":
        lines.append(tr("A knocker who ties pays alone."))
    lines += _failed_knock(result, voice)
    if payers := [seat for seat in losers if charges[seat] == 1]:
        lines.append(_pay_one(payers, voice))
    return lines


def _highest(result: RoundResult, voice: Voice) -> list[Phrase]:
    safe = safe_seats(result)
    best = result.scores[safe[0]]
    if best is None:
        one, several = tr("{name} was highest."), tr("{names} tied for highest.")
        return [voice.of(safe, one, one, several, several)]
    tied = tuple(seat for seat, score in enumerate(result.scores) if score and score.value == best.value)
    highest = voice.of(
        tied,
        tr("You were highest with {value}."),
        tr("{name} was highest with {value}."),
        trc("you and others", "{names} tied for highest with {value}."),
        tr("{names} tied for highest with {value}."),
    )
    return [highest.given(value=best.value), *_tie_break(result, tied, voice)]


def _failed_knock(result: RoundResult, voice: Voice) -> list[Phrase]:
    if result.knocker is None or (charge := result.charges[result.knocker]) < 2:
        return []
    you, other = tr("You pay {lives} for the failed knock."), tr("{name} pays {lives} for the failed knock.")
    return [voice.of_one(result.knocker, you, other).given(lives=lives(voice.rules, charge))]


def _the_rest_pay(result: RoundResult, voice: Voice) -> list[Phrase]:
    payers = [seat for seat, charge in enumerate(result.charges) if charge == 1]
    if payers[1:]:
        return [tr("Everyone else pays {lives}.", lives=lives(voice.rules, 1))]
    return [_pay_one(payers, voice)] if payers else []


def _only_loser(result: RoundResult, knocked: bool, voice: Voice) -> Phrase:
    [seat] = result.losers
    score = result.scores[seat]
    if score is None:
        # Translators: {lives} is what the player pays.
        you = other = tr("{name} knocked and was lowest: {lives}.") if knocked else tr("{name} was lowest: {lives}.")
    elif knocked:
        you = tr("You knocked with {value} and were lowest: {lives}.")
        other = tr("{name} knocked with {value} and was lowest: {lives}.")
    else:
        you, other = tr("You were lowest with {value}: {lives}."), tr("{name} was lowest with {value}: {lives}.")
    paid = lives(voice.rules, result.charges[seat])
    return voice.of_one(seat, you, other).given(value=score.value if score else "", lives=paid)


def _pay_one(seats: list[int], voice: Voice) -> Phrase:
    return voice.of(
        seats,
        tr("You pay {lives}."),
        tr("{name} pays {lives}."),
        trc("you and others", "{names} pay {lives} each."),
        tr("{names} pay {lives} each."),
    ).given(lives=lives(voice.rules, 1))


def _tie_break(result: RoundResult, tied: Seats, voice: Voice) -> list[Phrase]:
    """Explain why each of the tied seats that is not a loser is safe."""
    worst = next((result.scores[seat] for seat in tied if seat in result.losers), None)
    lines: list[Phrase] = []
    for seat in tied:
        score = result.scores[seat]
        if seat in result.losers or not (score and worst):
            continue
        # Without the high card, only three of a kind is compared. Any other hand that ties for highest is just safe.
        if voice.rules.ties == "all_lose" and not score.three_of_a_kind:
            continue
        if voice.rules.ties == "all_lose":
            you = tr("You are safe with the higher three of a kind.")
            lines.append(voice.of_one(seat, you, tr("{name} is safe with the higher three of a kind.")))
        else:
            high, low = next((a, b) for a, b in zip(score.cards, worst.cards, strict=False) if a.rank != b.rank)
            you = tr("You are safe: the {high} outranks the {low}.")
            other = tr("{name} is safe: the {high} outranks the {low}.")
            lines.append(voice.of_one(seat, you, other).given(high=high, low=low))
    return lines


def _eliminations(result: RoundResult, voice: Voice) -> list[Phrase]:
    broke = broke_seats(result)
    lines: list[Phrase] = []
    if riders := [seat for seat in broke if seat not in result.out]:
        on_the_bus = (
            # Translators: A player with no lives left plays on until the next loss. German players "swim".
            tr("You are on the bus: one more loss means out."),
            tr("{name} is on the bus: one more loss means out."),
            trc("you and others", "{names} are on the bus: one more loss means out."),
            tr("{names} are on the bus: one more loss means out."),
        )
        lines.append(voice.of(riders, *on_the_bus))
    if gone := [seat for seat in broke if seat in result.out]:
        lines.append(voice.of(gone, *(_SUNK if voice.rules.on_the_bus else _OUT)))
    return lines


_OUT = tr("You are out."), tr("{name} is out."), trc("you and others", "{names} are out."), tr("{names} are out.")
_SUNK = (
    trc("after being on the bus", "You are out."),
    trc("after being on the bus", "{name} is out."),
    trc("you and others, after being on the bus", "{names} are out."),
    trc("after being on the bus", "{names} are out."),
)
