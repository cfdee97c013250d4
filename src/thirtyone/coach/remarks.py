"""What the coach says of a move that has just been made."""

from thirtyone.coach.account import Account, Decision
from thirtyone.coach.summary import summary
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.protocol.table import RemarkFrame


def remark_on(played: list[tuple[View, Move]]) -> RemarkFrame:
    """Give the hint for a move that a review would call a mistake. A take may come with its discard."""
    account, verdicts = Account(), [Verdict(view) for view, _ in played]
    for verdict, (_, move) in zip(verdicts, played, strict=True):
        account.note(verdict, move)
    first = Decision(0, verdicts[0], verdicts[0].best_for(played[0][1]))
    if account.mistakes or (account.awaits_discard and not first.sound):
        return RemarkFrame(summary(first.verdict), [*account.mistakes, first][0].by_the_course)
    return RemarkFrame(None)
