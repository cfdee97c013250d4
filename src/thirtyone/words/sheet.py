"""Holds the sentences that only a score sheet needs."""

from collections.abc import Sequence

from thirtyone.engine.errors import listing
from thirtyone.engine.settlement import Ending, RoundResult
from thirtyone.engine.state import Standing
from thirtyone.words.phrases import Voice, lives
from thirtyone.words.showdown import headline


def round_headline(result: RoundResult, voice: Voice) -> str:
    """Say how a round ended. A sheet is seldom told who knocked, unless it changes the charge."""
    if result.ending is Ending.KNOCK and result.knocker is None:
        return "Showdown"
    return headline(result, voice)


def tie_advice(result: RoundResult, voice: Voice) -> str:
    """Say how to break a tie, because without the cards the sheet cannot know whether that was done."""
    if len(result.losers) > 1 and voice.rules.ties == "high_card" and not any(result.hands):
        return "The high card breaks a tie. If in doubt, check the cards."
    return ""


def explain_undo(before: Standing, after: Standing, dropped: Sequence[int]) -> list[str]:
    """Say what undoing a round does to each player, and which later rounds go with it."""
    lines = []
    for seat, name in enumerate(after.players):
        left, was_out = after.lives[seat], seat in before.out
        if seat in after.out:
            lines += [] if was_out else [f"{name} will be out."]
        elif was_out or left != before.lives[seat]:
            have, be = ("be back in with", "be back in,") if was_out else ("have", "be")
            lines.append(f"{name} will {have} {lives(after.rules, left)}." if left else f"{name} will {be} on the bus.")
    lines = lines or ["That changes nobody's standing."]
    if dropped:
        rounds, they = ("Rounds", "they") if dropped[1:] else ("Round", "it")
        lines.append(
            f"{rounds} {listing(dropped, 'and')} will be undone too, because {they} would now charge other players."
        )
    return lines
