"""Users' own bots at a table in the terminal. The table stores only the path of each."""

from contextlib import suppress

from thirtyone.bots.builtin import Bot, read_bot
from thirtyone.engine.errors import quote
from thirtyone.engine.legality import IllegalMove
from thirtyone.lab.entrants import Entrant, is_builtin, read_entrant
from thirtyone.lab.errors import BotError
from thirtyone.lab.failures import ask
from thirtyone.lab.running import load
from thirtyone.protocol.names import MAX_NAME
from thirtyone.table.bot_moves import STAND_IN
from thirtyone.table.roster import Member
from thirtyone.table.table import Table


def name_at_table(entrant: Entrant) -> str:
    """Name a bot after its file. Only the first letter is changed, as the file may bear its author's name."""
    name = entrant.short_name
    return (name[:1].upper() + name[1:])[:MAX_NAME]


def add_any_bot(table: Table, text: str, spare_name: str, taken: set[str]) -> Table:
    """Seat a built-in bot or one of the player's own, which goes by its file's name if that is not `taken`."""
    if is_builtin(text):
        return table.add_bot(read_bot(text).id, spare_name)
    entrant, number = read_entrant(text), table.roster.next_id
    # A broken file must not leave a saved game behind.
    load(entrant, 0)
    seated, name = table.add_bot(STAND_IN, spare_name), name_at_table(entrant)
    if name.casefold() not in taken:
        with suppress(ValueError):
            seated = table.add_bot(STAND_IN, name)
    return seated.with_member(number, bot=entrant.absolute_name)


def own_bots(table: Table) -> list[Member]:
    return [member for member in table.roster.members if member.bot and not is_builtin(member.bot)]


class OwnBots:
    def __init__(self, table: Table) -> None:
        self._bots: dict[int, Bot] = {each.id: load(read_entrant(each.bot or ""), 0) for each in own_bots(table)}

    def play(self, table: Table) -> Table | None:
        """Make the next move, if it is the turn of one of these bots."""
        mover, game = table.mover, table.game
        if mover is None or game is None or mover.id not in self._bots:
            return None
        try:
            return table.play(move := ask(self._bots[mover.id], game.view(game.turn)))
        except BotError as error:
            raise error.of(mover.name) from None
        except IllegalMove as error:
            raise BotError(f"played {quote(move)}", why=str(error)).of(mover.name) from None
