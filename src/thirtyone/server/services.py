"""Gives each handler the parts of its server, and the language of its request."""

from typing import NamedTuple, get_args

from starlette.requests import HTTPConnection

from thirtyone.language import Language, language_for
from thirtyone.language.language import Suits
from thirtyone.rooms.player_service import PlayerService
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Limiter


class Services(NamedTuple):
    rooms: RoomRegistry
    limiter: Limiter
    addresses: Addresses
    desk: PlayerService


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


def language_of(connection: HTTPConnection) -> Language:
    """Give the language that the address asks for. A browser's own header is ignored, as released pages send it too."""
    query = connection.query_params
    suits = next((each for each in get_args(Suits) if each == query.get("suits")), None)
    return language_for(query.get("lang"), suits)
