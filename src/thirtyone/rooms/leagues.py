"""Gives the league of a table or a score sheet, which needs no room."""

from thirtyone.language import tr
from thirtyone.protocol.http import League
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.registry import LinkKind, RoomRegistry, no_room
from thirtyone.storage import leagues


async def league_behind(rooms: RoomRegistry, kind: LinkKind, link: str, season: int | None) -> League:
    """Give a season of the room behind a link, by default the latest."""
    room = await rooms.sheet_behind(link) if kind == "board" else link
    read = leagues.table_league if kind == "table" else leagues.sheet_league
    found = await rooms.storage.read(read, room, season)
    if found is None:
        raise no_room(kind)
    if not 1 <= found.season <= found.seasons:
        raise Refused("no_record", tr("There is no season with that number"))
    return found
