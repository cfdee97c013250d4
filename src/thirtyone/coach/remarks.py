"""What the coach says of a move that has just been made."""

from thirtyone.coach.account import Account
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.language import Phrase


def better_move(played: list[tuple[View, Move]]) -> Phrase | None:
    """Return the advised move if a review would call this one a mistake. A take may come with its discard."""
    account, verdicts = Account(), [Verdict(view) for view, _ in played]
    for verdict, (_, move) in zip(verdicts, played, strict=True):
        account.note(verdict, move)
    first = verdicts[0]
    is_bad_take = account.awaits_discard and first.beats(first.advised, first.best_for(played[0][1]))
    return first.label(first.advised) if account.mistakes or is_bad_take else None
