"""The coach at a table. It is shown the asker's View and nothing else."""

from thirtyone.protocol.table import AdviceFrame
from thirtyone.protocol.wire import Refused
from thirtyone.table.table import Table


def hint_for(table: Table, member_id: int) -> AdviceFrame:
    # NumPy is loaded only by a table that needs it.
    from thirtyone.coach.advice import advise

    if not table.hints_on:
        raise Refused("no_hints", "Hints are off at this table")
    if table.game is None or table.mover is None or table.mover.id != member_id:
        raise Refused("not_your_turn", "Hints are for your own turn")
    return AdviceFrame(table.roster.game_number, table.position, advise(table.game.view(table.game.turn)))
