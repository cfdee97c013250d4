"""Says how a round ended, who pays and why."""

from thirtyone.engine.settlement import Ending, RoundResult, all_others_pay
from thirtyone.words.phrases import Voice, lives, points

_HEADLINES = {
    Ending.ALL_PASS: "Everyone passed",
    Ending.EMPTY_STOCK: "The stock ran out",
    Ending.LAP_LIMIT: "Nobody knocked in time",
}


def headline(result: RoundResult, voice: Voice) -> str:
    if result.holders:
        holding = "three aces" if result.ending is Ending.THREE_ACES else "31"
        return f"{voice.who(*result.holders)} {voice.verb(result.holders, 'has', 'have')} {holding}!"
    if result.ending is Ending.KNOCK and result.knocker is not None:
        return f"{voice.who(result.knocker)} knocked"
    return _HEADLINES[result.ending]


def explain_result(result: RoundResult, voice: Voice) -> list[str]:
    """Say who pays and why, then what that does to them."""
    if result.void:
        if not result.losers:
            return ["The round is void and nobody pays."]
        return [
            f"{_lowest(result, voice)}.",
            "That would put everyone out, so the round is void and nobody pays.",
        ]
    if not any(result.charges):
        return ["Everyone has 31, so nobody pays."]
    return [*_who_pays(result, voice), *_fates(result, voice)]


def announce_winner(seat: int, voice: Voice) -> str:
    return f"{voice.who(seat)} {voice.verb([seat], 'wins', 'win')} the game!"


def _with_value(result: RoundResult, seat: int) -> str:
    """Name a seat's value, or give no text where the hands are not known, as on a score sheet."""
    score = result.scores[seat]
    return f" with {points(score.value)}" if score else ""


def _lowest(result: RoundResult, voice: Voice) -> str:
    tied = result.lowest
    how = "tied for lowest" if len(tied) > 1 else f"{voice.verb(tied, 'was', 'were')} lowest"
    return f"{voice.who(*tied)} {how}{_with_value(result, tied[0])}"


def _who_pays(result: RoundResult, voice: Voice) -> list[str]:
    rules, losers, charges = voice.rules, result.losers, result.charges
    if all_others_pay(rules, result.ending):
        payers = [seat for seat, charge in enumerate(charges) if charge]
        who = "Everyone else pays" if len(payers) > 1 else _pay(voice, payers)
        return [f"{who} {lives(rules, 1)}."]
    knocker = None if result.holders else result.knocker
    if len(result.lowest) == 1:
        seat = losers[0]
        if seat != knocker:
            return [f"{_lowest(result, voice)}: {lives(rules, 1)}."]
        was = voice.verb(losers, "was", "were")
        return [
            f"{voice.who(seat)} knocked{_with_value(result, seat)} and {was} lowest: {lives(rules, charges[seat])}."
        ]
    lines = [f"{_lowest(result, voice)}.", *_tie_break(result, voice)]
    if knocker in losers and len(losers) > 1 and rules.tied_knocker == "safe":
        lines.append("A knocker who ties is safe.")
    if knocker in losers and len(losers) > 1 and rules.tied_knocker == "alone":
        lines.append("A knocker who ties pays alone.")
    if knocker is not None and charges[knocker] > 1:
        lines.append(f"{_pay(voice, [knocker])} {lives(rules, charges[knocker])} for the failed knock.")
    if payers := [seat for seat in losers if charges[seat] == 1]:
        lines.append(f"{_pay(voice, payers)} {lives(rules, 1)}{' each' if len(payers) > 1 else ''}.")
    return lines


def _pay(voice: Voice, seats: list[int]) -> str:
    return f"{voice.who(*seats)} {voice.verb(seats, 'pays', 'pay')}"


def _tie_break(result: RoundResult, voice: Voice) -> list[str]:
    worst, lines = result.scores[result.losers[0]], []
    for seat in result.lowest:
        score = result.scores[seat]
        if seat in result.losers or not (score and worst):
            continue
        safe = f"{voice.who(seat)} {voice.verb([seat], 'is', 'are')} safe"
        if voice.rules.ties == "all_lose":
            lines.append(f"{safe} with the higher three of a kind.")
        else:
            high, low = next((a, b) for a, b in zip(score.cards, worst.cards, strict=False) if a.rank != b.rank)
            lines.append(f"{safe}: the {high.face} outranks the {low.face}.")
    return lines


def _fates(result: RoundResult, voice: Voice) -> list[str]:
    broke = [seat for seat, charge in enumerate(result.charges) if charge and not result.lives[seat]]
    fates = {
        "on the bus: one more loss means out": [seat for seat in broke if seat not in result.out],
        "out": [seat for seat in broke if seat in result.out],
    }
    return [f"{voice.who(*seats)} {voice.verb(seats, 'is', 'are')} {fate}." for fate, seats in fates.items() if seats]
