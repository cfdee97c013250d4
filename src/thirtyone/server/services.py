"""What every handler needs."""

import asyncio
from typing import NamedTuple

from starlette.requests import HTTPConnection

from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Gate
from thirtyone.table.house import House


class Services(NamedTuple):
    house: House
    gate: Gate
    addresses: Addresses
    reviewer: asyncio.Lock


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found
