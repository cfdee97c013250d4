"""Sentences for score sheets."""

from collections.abc import Sequence

from thirtyone.engine.settlement import Ending, RoundResult, only_highest_is_safe
from thirtyone.engine.state import Ledger
from thirtyone.language import AllOf, Entry, Phrase, tr, trc, trn
from thirtyone.words.phrases import Voice, lives
from thirtyone.words.showdown import headline, safe_seats


def round_headline(result: RoundResult, voice: Voice) -> Phrase:
    """Like `headline`, but allow for a showdown of which only the result was entered."""
    if result.ending in (Ending.KNOCK, Ending.ALL_PASS) and result.knocker is None:
        return trc("how a round ended", "Showdown")
    return headline(result, voice)


def tie_advice(result: RoundResult, voice: Voice) -> list[Phrase]:
    """Suggest checking the cards when a tie was entered without them and the high card could break it."""
    tied = safe_seats(result) if only_highest_is_safe(voice.rules, result.ending) else result.losers
    if len(tied) > 1 and result.lowest and voice.rules.ties == "high_card" and not any(result.hands):
        return [tr("The high card breaks a tie. If in doubt, check the cards.")]
    return []


def explain_undo(before: Ledger, after: Ledger, dropped: Sequence[int]) -> list[Phrase]:
    """Describe what undoing a round does to each player, and which later rounds are undone with it."""
    lines: list[Phrase] = [
        change.given(name=name, lives=lives(after.rules, after.lives[seat]))
        for seat, name in enumerate(after.players)
        if (change := _change(before, after, seat))
    ]
    lines = lines or [tr("That changes nobody's standing.")]
    if after.dealer != before.dealer and before.winner is None and after.winner is None:
        dealers = {"name": after.players[after.dealer], "former": before.players[before.dealer]}
        lines.append(tr("The deal moves from {former} to {name}.", **dealers))
    elif before.winner is not None and after.winner is None:
        lines.append(tr("{name} will deal.", name=after.players[after.dealer]))
    if after.winner is not None and (dropped or after.winner != before.winner):
        lines.append(tr("That ends the game, and {name} wins it.", name=after.players[after.winner]))
    if dropped and after.winner is not None:
        too = trn("Round {rounds} will be undone too.", "Rounds {rounds} will be undone too.", len(dropped))
        lines.append(too.given(rounds=AllOf(dropped)))
    elif dropped:
        lines.append(
            trn(
                "Round {rounds} will be undone too, because it would now charge other players.",
                "Rounds {rounds} will be undone too, because they would now charge other players.",
                len(dropped),
                rounds=AllOf(dropped),
            )
        )
    return lines


def _change(before: Ledger, after: Ledger, seat: int) -> Entry | None:
    left, was_out = after.lives[seat], seat in before.out
    if seat in after.out:
        return None if was_out else tr("{name} will be out.")
    if was_out:
        return tr("{name} will be back in with {lives}.") if left else tr("{name} will be back in, on the bus.")
    if left != before.lives[seat]:
        return tr("{name} will have {lives}.") if left else tr("{name} will be on the bus.")
    return None
