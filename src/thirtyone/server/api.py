"""Answers the HTTP routes under /api."""

import io
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from functools import partial, wraps
from typing import Any, TypeVar

import segno
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from thirtyone.engine.rules import Rules
from thirtyone.game.files import record_text
from thirtyone.language import tr
from thirtyone.protocol import http
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.views import rulebook
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.finished_games import finished_record, review_lines
from thirtyone.rooms.room import REFUSABLE, refusal
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.server.limits import address_of
from thirtyone.server.services import language_of, services
from thirtyone.storage.store import Change
from thirtyone.table.changes import new_table
from thirtyone.table.table import Table

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

_STATUS = {
    "origin": 403,
    "no_table": 404,
    "no_record": 404,
    "too_large": 413,
    "limit": 429,
    "storage": 503,
    "worker": 503,
}


def _json(request: Request, value: object, status: int = 200) -> Response:
    return Response(encode(value, language_of(request)), status, {"cache-control": "no-store"}, "application/json")


def _guarded(handler: Handler) -> Handler:
    """Check the origin and the rate, and answer any refusal as the socket would."""

    @wraps(handler)
    async def handle(request: Request) -> Response:
        try:
            services(request).addresses.check_origin(request)
            services(request).limiter.requests.spend(address_of(request.client))
            return await handler(request)
        except REFUSABLE as error:
            frame = refusal(error)
            return _json(request, frame, _STATUS.get(frame.code, 400))
        except ClientDisconnect:
            return Response(status_code=400)

    return handle


async def _read_body(request: Request, shape: type[T]) -> T:
    limit, body = services(request).limiter.limits.message_bytes, b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refused("too_large", tr("A request can have at most {number} bytes", number=limit))
    found: T = read(body, shape, "request")
    return found


@_guarded
async def catalogue(request: Request) -> Response:
    return _json(request, http.catalogue())


@_guarded
async def explain_rules(request: Request) -> Response:
    asked = await _read_body(request, http.RulebookRequest)
    return _json(request, rulebook(Rules.from_dict(asked.rules), asked.players))


@_guarded
async def qr_code(request: Request) -> Response:
    """Draw a link's QR code. It is asked by POST, because a link can carry a secret, and proxies log addresses."""
    picture, asked = io.BytesIO(), await _read_body(request, http.Link)
    segno.make_qr(asked.link).save(picture, "svg", light="#fff", border=2, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@_guarded
async def create_table(request: Request) -> Response:
    table = new_table(await _read_body(request, http.NewTable), services(request).rooms.seed)
    await _store_new(request, table)
    return _json(request, http.TableCreated(table.id), 201)


@_guarded
async def create_sheet(request: Request) -> Response:
    wish = await _read_body(request, http.NewSheet)
    sheet = Sheet.new(hashed(wish.secret), wish.setup)
    await _store_new(request, sheet)
    return _json(request, http.SheetCreated(sheet.id, sheet.board), 201)


async def _store_new(request: Request, value: Table | Sheet) -> None:
    services(request).limiter.new_tables.spend(address_of(request.client))
    await services(request).rooms.storage.save(Change(None, value))


@_guarded
async def record(request: Request) -> Response:
    found = await _finished_record(request)
    text = await services(request).rooms.worker.run(lambda: partial(record_text, found))
    download = f'attachment; filename="thirtyone-game-{request.path_params["game"]}.json"'
    return Response(text, headers={"content-disposition": download}, media_type="application/json")


@_guarded
async def review(request: Request) -> Response:
    found, seat = await _finished_record(request), request.path_params["seat"]
    seats = [str(each) for each in range(len(found["players"]))]
    if seat not in seats:
        raise Refused("no_record", f"That game's seats run from 0 to {seats[-1]}")

    language, by_name = language_of(request), request.query_params.get("voice") == "name"

    async def lines() -> AsyncIterator[bytes]:
        async with aclosing(review_lines(services(request).rooms.worker, found, int(seat), by_name)) as review:
            async for line in review:
                yield encode(line, language) + b"\n"

    headers = {"cache-control": "no-store", "x-accel-buffering": "no"}
    return StreamingResponse(lines(), headers=headers, media_type="application/x-ndjson")


async def _finished_record(request: Request) -> dict[str, Any]:
    rooms, game = services(request).rooms, request.path_params["game"]
    # The router's `int` fails on thousands of digits. No game has the number 0.
    number = int(game) if re.fullmatch("[0-9]{1,9}", game) else 0
    return await finished_record(rooms.storage, rooms.worker, request.path_params["table"].lower(), number)
