"""Rate-limited reactions at a table. They are never stored."""

from collections.abc import Iterable

from thirtyone.engine.errors import unknown
from thirtyone.language import tr
from thirtyone.protocol.table import Reaction
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.token_bucket import TokenBucket
from thirtyone.words.reactions import REACTIONS

AT_ONCE, SECONDS_FOR_EACH = 3, 5


class Reactions:
    def __init__(self) -> None:
        self._limits: dict[int, TokenBucket] = {}

    def send(self, sender: int, shown_at: int, reaction: str, guests: Iterable[Guest]) -> None:
        """Show a reaction at a member's seat. The limit is the sender's, however many tabs and seats they have."""
        if reaction not in REACTIONS:
            raise Refused("bad_message", unknown("reaction", reaction, REACTIONS))
        if not self._limits.setdefault(sender, TokenBucket(1 / SECONDS_FOR_EACH, AT_ONCE)).take():
            raise Refused("too_soon", tr("Wait a few seconds before your next reaction"))
        for guest in guests:
            if guest.member is not None:
                guest.reactions[shown_at] = Reaction(shown_at, reaction, REACTIONS[reaction])
                guest.table_due = True
