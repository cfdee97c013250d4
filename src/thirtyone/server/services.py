"""What every handler needs."""

import asyncio
from typing import NamedTuple

from starlette.requests import HTTPConnection

from thirtyone.rooms.registry import House
from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Gate


class Services(NamedTuple):
    house: House
    gate: Gate
    addresses: Addresses
    reviewer: asyncio.Lock


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found
