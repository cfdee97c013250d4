"""The scorekeeper's routes."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.server import pages
from thirtyone.server.api import guarded, json_response, read_body
from thirtyone.server.limits import Allowance, Limits, address_of
from thirtyone.server.services import services
from thirtyone.server.sockets import _CLOSED, POLICY_VIOLATION, _hello, _receive, _short_enough
from thirtyone.table.database import DamagedGame, StorageError
from thirtyone.table.frames import encode
from thirtyone.table.framing import rulebook
from thirtyone.table.guest import Guest
from thirtyone.table.requests import Secret
from thirtyone.table.room import refusal
from thirtyone.table.roster import Refused, hashed
from thirtyone.table.scribe import Scribe
from thirtyone.table.sheets.desk import Desk, Office
from thirtyone.table.sheets.messages import read_request
from thirtyone.table.sheets.sheet import Setup, Sheet
from thirtyone.table.sheets.store import SheetStore


@contextmanager
def office_open(app: Starlette, database: Path, scribe: Scribe, limits: Limits) -> Iterator[None]:
    with closing(SheetStore(database)) as store:
        app.state.office = Office(store, scribe, limits.open_tables, limits.connections_per_table)
        yield


def _office(connection: HTTPConnection) -> Office:
    found: Office = connection.app.state.office
    return found


class NewSheet(Struct):
    secret: Secret
    setup: Setup


@guarded
async def new_sheet(request: Request) -> Response:
    wish = await read_body(request, NewSheet)
    sheet = Sheet.new(hashed(wish.secret), wish.setup)
    services(request).gate.new_tables.spend(address_of(request))
    await _office(request).call(lambda store: store.save(sheet))
    return json_response({"id": sheet.id, "board": sheet.board}, 201)


class Choice(Struct):
    rules: dict[str, Value]
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


@guarded
async def explain(request: Request) -> Response:
    """For the rules form, before there is a sheet to ask."""
    choice = await read_body(request, Choice)
    return json_response(rulebook(Rules.from_dict(choice.rules), choice.players))


async def sheet_socket(socket: WebSocket) -> None:
    gate, addresses = services(socket).gate, services(socket).addresses
    try:
        addresses.check_origin(socket)
    except Refused:
        await socket.close(POLICY_VIOLATION)
        return
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with gate.connection(address_of(socket)):
                sheet_id, secret = await _caller(socket, (await _hello(socket, gate.limits)).secret)
                guest = Guest(secret, addresses.for_guests(socket))
                async with _office(socket).visit(sheet_id, guest) as desk:
                    await _converse(socket, desk, guest, gate.limits)
        except (Refused, StorageError) as error:
            final = error.code != "limit" if isinstance(error, Refused) else isinstance(error, DamagedGame)
            with suppress(TimeoutError, *_CLOSED):
                async with asyncio.timeout(5):
                    await socket.send_text(encode(refusal(error, final=final)).decode())
                    await socket.close(POLICY_VIOLATION)


async def _caller(socket: WebSocket, secret: str) -> tuple[str, str]:
    """The sheet's id and the caller's hashed secret. Through the scoreboard's link, no secret counts."""
    if board := socket.path_params.get("board"):
        return await _office(socket).id_behind(board.lower()), ""
    return socket.path_params["sheet"].lower(), hashed(secret)


async def _converse(socket: WebSocket, desk: Desk, guest: Guest, limits: Limits) -> None:
    telling = asyncio.create_task(_tell(socket, desk, guest))
    allowance = Allowance(limits.messages_a_second, limits.message_burst)
    try:
        while True:
            data = await _receive(socket)
            if not allowance.spend():
                raise Refused("limit", f"Too many messages: the limit is {limits.messages_a_second:g} a second")
            try:
                await desk.handle(guest, read_request(_short_enough(data, limits)))
            except Refused as error:
                guest.reply(refusal(error))
            # A preview waits for nothing, so a burst of them would leave no moment to answer in.
            await asyncio.sleep(0)
    finally:
        telling.cancel()


async def _tell(socket: WebSocket, desk: Desk, guest: Guest) -> None:
    with suppress(*_CLOSED):
        while await guest.news.wait():
            guest.news.clear()
            for frame in desk.frames(guest):
                await socket.send_text(encode(frame).decode())


ROUTES: list[BaseRoute] = [
    Route("/s", pages.page),
    Route("/s/{sheet}", pages.page),
    Route("/b/{board}", pages.page),
    Route("/api/rulebook", explain, methods=["POST"]),
    Route("/api/sheets", new_sheet, methods=["POST"]),
    WebSocketRoute("/api/sheets/{sheet}/socket", sheet_socket),
    WebSocketRoute("/api/boards/{board}/socket", sheet_socket),
]
