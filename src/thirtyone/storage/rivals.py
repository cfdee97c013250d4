"""Counts a player's wins, and each character's, in the games that they played together."""

from sqlite3 import Connection

from thirtyone.protocol.player import Rivalry
from thirtyone.words.characters import PROFILES


def rivalries(db: Connection, player: int) -> dict[str, Rivalry]:
    """A game that a guest or a bot played in the player's place does not count."""
    rows = db.execute(
        """SELECT other.bot, sum(own.place = 1), sum(other.place = 1)
        FROM seats own JOIN seats other USING (room, game)
        WHERE own.player = ? AND own.ended IS NOT NULL AND NOT own.lent AND NOT own.absent GROUP BY other.bot""",
        (player,),
    )
    return {bot: Rivalry(own, theirs) for bot, own, theirs in rows if bot in PROFILES and (own or theirs)}
