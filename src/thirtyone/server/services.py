"""Gives each handler the rooms, the limiter and the addresses of its server."""

from typing import NamedTuple

from starlette.requests import HTTPConnection

from thirtyone.rooms.registry import RoomRegistry
from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Limiter


class Services(NamedTuple):
    rooms: RoomRegistry
    limiter: Limiter
    addresses: Addresses


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found
