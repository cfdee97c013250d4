"""Does what every route under /api needs: the guard, reading the body, and writing JSON."""

import re
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.room import REFUSABLE, refusal
from thirtyone.server.limits import address_of
from thirtyone.server.services import language_of, services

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


def json_answer(request: Request, value: object, status: int = 200) -> Response:
    return Response(encode(value, language_of(request)), status, {"cache-control": "no-store"}, "application/json")


def guarded(handler: Handler) -> Handler:
    """Check the origin and the rate, and answer any refusal as the socket would."""

    @wraps(handler)
    async def handle(request: Request) -> Response:
        try:
            services(request).addresses.check_origin(request)
            services(request).limiter.requests.spend(address_of(request.client))
            return await handler(request)
        except REFUSABLE as error:
            frame = refusal(error)
            return json_answer(request, frame, _STATUS.get(frame.code, 400))
        except ClientDisconnect:
            return Response(status_code=400)

    return handle


async def read_body(request: Request, shape: type[T]) -> T:
    limit, body = services(request).limiter.limits.message_bytes, b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refused("too_large", tr("A request can have at most {number} bytes", number=limit))
    found: T = read(body, shape, "request")
    return found


def number_in(text: str) -> int:
    """Read a number in an address, or give 0, which nothing has. The router's `int` fails on thousands of digits."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0


def as_download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"', "cache-control": "no-store"}
