"""Descriptions of how a round ended, who pays and why.

The sentences without a hand's value are only for score sheets, which address nobody, so they have no "you" form.
"""

from thirtyone.engine.settlement import Ending, RoundResult, all_others_pay
from thirtyone.language import Phrase, tr, trc
from thirtyone.words.phrases import Voice, lives

_HEADLINES = {
    Ending.ALL_PASS: tr("Everyone passed"),
    Ending.EMPTY_STOCK: tr("The stock ran out"),
    Ending.LAP_LIMIT: tr("Nobody knocked in time"),
}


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
    return _HEADLINES[result.ending]


def explain_result(result: RoundResult, voice: Voice) -> list[Phrase]:
    """Describe who pays and why, and then who is out or on the bus."""
    if result.void:
        if not result.losers:
            return [tr("The round is void and nobody pays.")]
        return [_lowest(result, voice), tr("That would put everyone out, so the round is void and nobody pays.")]
    if not any(result.charges):
        return [tr("Everyone has 31, so nobody pays.")]
    return [*_who_pays(result, voice), *_eliminations(result, voice)]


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
        payers = [seat for seat, charge in enumerate(charges) if charge]
        return [tr("Everyone else pays {lives}.", lives=lives(rules, 1)) if payers[1:] else _pay_one(payers, voice)]
    knocker = None if result.holders else result.knocker
    if len(result.lowest) == 1:
        return [_only_loser(result, losers[0] == knocker, voice)]
    lines = [_lowest(result, voice), *_tie_break(result, voice)]
    if knocker in losers and len(losers) > 1 and rules.tied_knocker == "safe":
        lines.append(tr("A knocker who ties is safe."))
    if knocker in losers and len(losers) > 1 and rules.tied_knocker == "alone":
        lines.append(tr("A knocker who ties pays alone."))
    if knocker is not None and charges[knocker] > 1:
        you, other = tr("You pay {lives} for the failed knock."), tr("{name} pays {lives} for the failed knock.")
        lines.append(voice.of_one(knocker, you, other).given(lives=lives(rules, charges[knocker])))
    if payers := [seat for seat in losers if charges[seat] == 1]:
        lines.append(_pay_one(payers, voice))
    return lines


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


def _tie_break(result: RoundResult, voice: Voice) -> list[Phrase]:
    worst = result.scores[result.losers[0]]
    lines: list[Phrase] = []
    for seat in result.lowest:
        score = result.scores[seat]
        if seat in result.losers or not (score and worst):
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
    broke = [seat for seat, charge in enumerate(result.charges) if charge and not result.lives[seat]]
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
