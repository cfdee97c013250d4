"""Answers the HTTP routes about the player whose cookie comes with the request. No address names a player."""

from typing import Any, cast

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from thirtyone.protocol import player
from thirtyone.rooms.own_data import download
from thirtyone.server.answers import as_download, guarded, json_answer, read_body
from thirtyone.server.cookie import cookie_of
from thirtyone.server.limits import address_of
from thirtyone.server.services import language_of, services


@guarded
async def ask(request: Request) -> Response:
    _, limiter, addresses, desk = services(request)
    asked: player.Request = await read_body(request, cast(Any, player.Request))
    if isinstance(asked, player.Erase):
        limiter.erasures.spend(address_of(request.client))
    site = addresses.for_guests(request) if isinstance(asked, player.AskLink) else None
    return json_answer(request, await desk.answer(asked, cookie_of(request), language_of(request), site))


@guarded
async def data(request: Request) -> Response:
    pieces = download(services(request).rooms, await services(request).desk.player(cookie_of(request)))
    return StreamingResponse(pieces, headers=as_download("thirtyone-my-data.json"), media_type="application/json")
