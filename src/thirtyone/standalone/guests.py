"""What another phone may ask of this device, which is only about the room of its link."""

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.language import tr
from thirtyone.protocol import calls
from thirtyone.protocol.common import Message, Secret
from thirtyone.protocol.course import AskKnock
from thirtyone.protocol.wire import Refused, read
from thirtyone.rooms.limits import Limits, RateLimit, within_size

LIMITS = Limits()


class OpenChannel(Message, tag="channel"):
    kind: calls.LinkKind
    link: str


class SharedLink(Struct, frozen=True):
    """The room to which a guest's key belongs. The page that hosts it says so, and the guest has no say."""

    kind: calls.LinkKind
    link: str


class EraseGuest(Message, tag="erase_guest"):
    """Erases the player whose token this secret is, in the room of the guest's link. The answer is `Erased`."""

    secret: Secret
    link: str = ""


AboutAGame = calls.AskRecord | calls.AskReplay | calls.AskReview
GuestRequest = (
    OpenChannel | EraseGuest | calls.AskLeague | calls.AskEveningFile | AboutAGame | calls.AskRulebook | AskKnock
)


class GuestGate:
    def __init__(self) -> None:
        # A guest has no address that lasts, so all who have one link count as one.
        self._requests = RateLimit(
            LIMITS.requests_a_minute, 60, tr("This link has had {number} requests in a minute, which is the limit")
        )

    def admit(self, text: bytes, shared: SharedLink) -> GuestRequest:
        """Read a guest's request, with their own room in the place of whichever it names."""
        self._requests.spend(shared.link)
        request: GuestRequest = read(within_size(text, LIMITS), GuestRequest, "request")
        if isinstance(request, OpenChannel | calls.AskLeague | calls.AskEveningFile):
            return replace(request, kind=shared.kind, link=shared.link)
        if isinstance(request, EraseGuest):
            return replace(request, link=shared.link)
        if not isinstance(request, AboutAGame):
            return request
        if shared.kind != "table":
            raise Refused("no_record", "Only a table has records")
        return replace(request, table=shared.link)
