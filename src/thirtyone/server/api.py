"""Carries the service's calls and streams over HTTP."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from thirtyone.language import tr
from thirtyone.protocol import calls, player
from thirtyone.protocol.push import PushRequest
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.room import REFUSABLE, refusal
from thirtyone.rooms.service import Caller, File
from thirtyone.server.context import CONTEXT, language_of
from thirtyone.server.cookie import cookie_of
from thirtyone.server.limits import address_of

_STATUS = {
    "origin": 403,
    "no_table": 404,
    "no_record": 404,
    "too_large": 413,
    "limit": 429,
    "storage": 503,
    "worker": 503,
}
_NO_STORE = {"cache-control": "no-store"}


def posted(shape: Any) -> Handler:
    """Return a handler for the call in a request's body."""

    async def handle(request: web.Request) -> web.StreamResponse:
        return await _answer(request, read(await request.read(), shape, "request"))

    return handle


def addressed(shape: Any) -> Handler:
    """Return a handler for the call whose fields are in a request's path and query."""

    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            call = msgspec.convert({**request.query, **request.match_info}, shape, strict=False)
        except msgspec.ValidationError:
            raise Refused("no_record", tr("There is nothing at that address")) from None
        return await _answer(request, call)

    return handle


async def file(request: web.Request) -> web.StreamResponse:
    """Answer a call in the query, so that a link can download it. Only calls that change nothing are read."""
    return await _answer(request, read(request.query.get("call", ""), calls.Download, "request"))


def refused(request: web.Request, error: Exception) -> web.Response:
    frame = refusal(error)
    return _json(request, frame, _STATUS.get(frame.code, 400))


async def _answer(request: web.Request, call: calls.Call | calls.AskReview) -> web.StreamResponse:
    service, limiter, addresses = request.app[CONTEXT]
    language, creates = language_of(request), isinstance(call, calls.NewRoom)
    if isinstance(call, calls.AskReview):
        lines = (encode(line, language) + b"\n" async for line in service.stream(call))
        return await _stream(request, lines, {"content-type": "application/x-ndjson", "x-accel-buffering": "no"})
    if creates or isinstance(call, player.Erase):
        (limiter.new_tables if creates else limiter.erasures).spend(address_of(request.remote))
    site = addresses.for_guests(request) if isinstance(call, player.AskLink | player.AskDaily | PushRequest) else None
    answer = await service.call(call, Caller(cookie_of(request), language, site))
    if not isinstance(answer, File):
        return _json(request, answer, 201 if creates else 200)
    headers = {
        "content-type": f"{answer.media_type}; charset=utf-8",
        "content-disposition": f'attachment; filename="{answer.name}"',
    }
    if isinstance(answer.content, bytes):
        return web.Response(body=answer.content, headers=headers | _NO_STORE)
    return await _stream(request, answer.content, headers)


def _json(request: web.Request, value: object, status: int) -> web.Response:
    body = encode(value, language_of(request))
    return web.Response(body=body, status=status, headers=_NO_STORE, content_type="application/json")


async def _stream(
    request: web.Request, pieces: AsyncGenerator[bytes, None], headers: dict[str, str]
) -> web.StreamResponse:
    response = web.StreamResponse(headers=headers | _NO_STORE)
    try:
        async with aclosing(pieces):
            async for piece in pieces:
                # The headers wait for the first piece, so that a refusal can still have its own status.
                await response.prepare(request)
                await response.write(piece)
    except REFUSABLE as error:
        if not response.prepared:
            raise
        logging.getLogger("thirtyone").error("An answer broke off: %s", error)
        # It is too late for a status. Without the last chunk, a client knows that it has only a part.
        if request.transport:
            request.transport.close()
    return response
