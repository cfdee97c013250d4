"""The scorekeeper's routes."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from thirtyone.engine.rules import Rules
from thirtyone.protocol import sheet as messages
from thirtyone.protocol.common import Hello
from thirtyone.protocol.http import NewSheet, RulebookRequest, SheetCreated
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.views import rulebook
from thirtyone.protocol.wire import read
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.sheet_room import Office
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.server import pages
from thirtyone.server.api import guarded, json_response, read_body
from thirtyone.server.conversation import admit, converse
from thirtyone.server.limits import Limits, address_of
from thirtyone.server.services import services
from thirtyone.storage.batch_writer import Scribe
from thirtyone.storage.sheets import SheetStore


@contextmanager
def office_open(app: Starlette, database: Path, scribe: Scribe, limits: Limits) -> Iterator[None]:
    with closing(SheetStore(database)) as store:
        app.state.office = Office(store, scribe, limits.open_tables, limits.connections_per_table)
        yield


def _office(connection: HTTPConnection) -> Office:
    found: Office = connection.app.state.office
    return found


@guarded
async def new_sheet(request: Request) -> Response:
    wish = await read_body(request, NewSheet)
    sheet = Sheet.new(hashed(wish.secret), wish.setup)
    services(request).gate.new_tables.spend(address_of(request))
    await _office(request).call(lambda store: store.save(sheet))
    return json_response(SheetCreated(sheet.id, sheet.board), 201)


@guarded
async def explain(request: Request) -> Response:
    """For the rules form, before there is a sheet to ask."""
    choice = await read_body(request, RulebookRequest)
    return json_response(rulebook(Rules.from_dict(choice.rules), choice.players))


async def sheet_socket(socket: WebSocket) -> None:
    async def visit(hello: Hello) -> None:
        sheet_id, secret = await _caller(socket, hello.secret)
        guest = Guest(secret, services(socket).addresses.for_guests(socket))
        async with _office(socket).visit(sheet_id, guest) as desk:
            await converse(socket, guest, lambda data: desk.handle(guest, read(data, messages.Request)), desk.frames)

    await admit(socket, visit)


async def _caller(socket: WebSocket, secret: str) -> tuple[str, str]:
    """The sheet's id and the caller's hashed secret. Through the scoreboard's link, no secret counts."""
    if board := socket.path_params.get("board"):
        return await _office(socket).id_behind(board.lower()), ""
    return socket.path_params["sheet"].lower(), hashed(secret)


ROUTES: list[BaseRoute] = [
    Route("/s", pages.page),
    Route("/s/{sheet}", pages.page),
    Route("/b/{board}", pages.page),
    Route("/api/rulebook", explain, methods=["POST"]),
    Route("/api/sheets", new_sheet, methods=["POST"]),
    WebSocketRoute("/api/sheets/{sheet}/socket", sheet_socket),
    WebSocketRoute("/api/boards/{board}/socket", sheet_socket),
]
