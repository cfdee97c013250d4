"""The routes, and the middleware that every request passes through."""

from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from thirtyone.language import tr
from thirtyone.protocol import calls
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.room import REFUSABLE
from thirtyone.server import api, pages
from thirtyone.server.connections import ConnectionGuard
from thirtyone.server.context import CONTEXT, Context
from thirtyone.server.limits import address_of
from thirtyone.server.sockets import room_socket

_GAME = "/api/tables/{table}/games/{game}"
_ROOM = "/api/{kind:table|sheet|board}s/{link}"

# The page needs only /api/call, /api/file and the sockets. Each other route is one call under a name of its own.
ROUTES = [
    web.post("/api/call", api.posted(calls.Call | calls.AskReview)),
    web.get("/api/file", api.file),
    web.get(f"{_ROOM}/socket", room_socket),
    web.get("/api/{kind:evening|projector}s/{link}/socket", room_socket),
    web.get("/api/catalogue", api.addressed(calls.AskCatalogue)),
    web.post("/api/rulebook", api.posted(calls.AskRulebook)),
    web.post("/api/qr", api.posted(calls.AskQrCode)),
    web.post("/api/tables", api.posted(calls.NewTable)),
    web.post("/api/sheets", api.posted(calls.NewSheet)),
    web.get(f"{_GAME}/record", api.addressed(calls.AskRecord)),
    web.get(f"{_GAME}/review/{{seat}}", api.addressed(calls.AskReview)),
    web.get(f"{_GAME}/rounds/{{round}}", api.addressed(calls.AskReplay)),
    web.get(f"{_ROOM}/league", api.addressed(calls.AskLeague)),
    web.post("/api/me", api.posted(calls.Personal)),
    web.get("/api/me/data", api.addressed(calls.AskMyData)),
    web.get("/static/{name:.*}", pages.static),
    web.get("/{path:(?!api/).*}", pages.page),
]


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Read the request in time, apply the API's limits, and turn a refusal into an answer."""
    context = request.app[CONTEXT]
    guard: Any = request.transport and request.transport.get_protocol()
    if not isinstance(guard, ConnectionGuard):
        return web.Response(status=400)
    request = context.addresses.as_forwarded(request)
    address = address_of(request.remote)
    try:
        await _read_body(request, guard, address)
        if request.path.startswith("/api/"):
            context.addresses.check_origin(request)
            if handler is not room_socket:
                context.limiter.requests.spend(address)
        return await handler(request)
    except REFUSABLE as error:
        return api.refused(request, error)
    except ConnectionError:
        return web.Response(status=400)
    finally:
        guard.answered()


async def _read_body(request: web.Request, guard: ConnectionGuard, address: str) -> None:
    # Now that the headers are known, a slow body counts against a proxy's visitor, and not against all of them.
    guard.expect_request(address)
    try:
        await request.read()
    except web.HTTPRequestEntityTooLarge:
        limit = request.app[CONTEXT].limiter.limits.message_bytes
        raise Refused("too_large", tr("A request can have at most {number} bytes", number=limit)) from None
    guard.request_arrived()


async def _hide_version(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("server", None)


def make_app(context: Context) -> web.Application:
    app = web.Application(middlewares=[_guard], client_max_size=context.limiter.limits.message_bytes)
    app[CONTEXT] = context
    app.add_routes(ROUTES)
    app.on_response_prepare.append(_hide_version)
    return app
