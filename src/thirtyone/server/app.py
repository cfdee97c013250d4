"""The routes, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import Route, WebSocketRoute

from thirtyone.rooms.registry import House
from thirtyone.server import api, pages, reviews, sheets
from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Gate, Limits
from thirtyone.server.services import Services
from thirtyone.server.sockets import table_socket
from thirtyone.storage.store import Store

ROUTES = [
    WebSocketRoute("/api/tables/{table}/socket", table_socket),
    Route("/", pages.page),
    Route("/t/{table}", pages.page),
    Route("/static/{name:path}", pages.static),
    Route("/api/catalogue", api.catalogue),
    Route("/api/qr", api.qr_code, methods=["POST"]),
    Route("/api/tables", api.new_table, methods=["POST"]),
    Route("/api/tables/{table}/games/{game}/record", api.record),
    Route("/api/tables/{table}/games/{game}/review/{seat}", reviews.review),
]


def make_app(store: Store, addresses: Addresses, limits: Limits, speed: float) -> Starlette:
    """`speed` divides every wait of a table."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        house = House(store, limits.open_tables, limits.connections_per_table, speed)
        app.state.services = Services(house, Gate(limits), addresses, asyncio.Lock())
        with sheets.office_open(app, store.path, house.scribe, limits):
            yield
            house.scribe.close()

    return Starlette(routes=[*ROUTES, *sheets.ROUTES], lifespan=lifespan)
