"""The HTTP routes under /api."""

import io
import re
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar

import segno
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from thirtyone.engine.rules import Rules
from thirtyone.game.files import record_text
from thirtyone.protocol import http
from thirtyone.protocol.http import Link, NewTable, TableCreated
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.registry import KIND
from thirtyone.rooms.table_room import refusal
from thirtyone.server.limits import address_of
from thirtyone.server.services import services
from thirtyone.storage.database import StorageError
from thirtyone.storage.store import Change
from thirtyone.table.changes import add_bot
from thirtyone.table.lessons import begin_lesson
from thirtyone.table.table import Table

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

_STATUS = {"origin": 403, "no_table": 404, "no_record": 404, "too_large": 413, "limit": 429, "storage": 503}


def json_response(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, {"cache-control": "no-store"}, "application/json")


def guarded(handler: Handler) -> Handler:
    """Check the origin and the rate, and answer any refusal as the socket would."""

    @wraps(handler)
    async def handle(request: Request) -> Response:
        _, gate, addresses, _ = services(request)
        try:
            addresses.check_origin(request)
            gate.requests.spend(address_of(request))
            return await handler(request)
        except (ValueError, StorageError) as error:
            frame = refusal(error)
            return json_response(frame, _STATUS.get(frame.code, 400))
        except ClientDisconnect:
            return Response(status_code=400)

    return handle


async def read_body(request: Request, shape: type[T]) -> T:
    limit, body = services(request).gate.limits.message_bytes, b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refused("too_large", f"A request can have at most {limit} bytes")
    found: T = read(body, shape, "request")
    return found


@guarded
async def catalogue(request: Request) -> Response:
    """What the page builds its forms from."""
    return json_response(http.catalogue())


@guarded
async def new_table(request: Request) -> Response:
    house, gate, *_ = services(request)
    wish = await read_body(request, NewTable)
    table = Table.new(KIND, Rules.from_dict(wish.rules)).with_roster(settings=wish.settings)
    table = table.add_person(wish.name, hashed(wish.secret))
    if wish.lesson:
        table = begin_lesson(table, wish.lesson)
    else:
        for level in wish.bots:
            table = add_bot(table, level)
        table = table.start() if wish.start else table
    gate.new_tables.spend(address_of(request))
    await house.scribe.save(Change(None, table))
    return json_response(TableCreated(table.id), 201)


async def finished_record(request: Request) -> dict[str, Any]:
    table_id, game = request.path_params["table"].lower(), request.path_params["game"]
    # Not the router's `int`, which fails on thousands of digits. No game has the number 0.
    number = int(game) if re.fullmatch("[0-9]{1,9}", game) else 0
    found = await services(request).house.scribe.call(lambda store: store.finished_record(table_id, number))
    if found is None:
        raise Refused("no_record", "There is no finished game with that number at this table")
    return found


@guarded
async def record(request: Request) -> Response:
    text = record_text(await finished_record(request))
    download = f'attachment; filename="thirtyone-game-{request.path_params["game"]}.json"'
    return Response(text, headers={"content-disposition": download}, media_type="application/json")


@guarded
async def qr_code(request: Request) -> Response:
    """By POST, because a link can carry a secret, and proxies log addresses."""
    picture = io.BytesIO()
    segno.make_qr((await read_body(request, Link)).link).save(picture, "svg", light="#fff", border=2, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
