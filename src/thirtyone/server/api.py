"""Answers the HTTP routes about rules, tables, sheets and finished games."""

import io
from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Any, cast

import segno
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from thirtyone.engine.rules import Rules
from thirtyone.game.files import record_text
from thirtyone.players.league import CSV_PARTS
from thirtyone.protocol import http
from thirtyone.protocol.views import rulebook
from thirtyone.protocol.wire import Refused, encode
from thirtyone.rooms import jobs
from thirtyone.rooms.finished_games import finished_record, review_lines
from thirtyone.rooms.leagues import league_behind
from thirtyone.rooms.registry import LinkKind
from thirtyone.rooms.worker import result_of
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.server.answers import as_download, guarded, json_answer, number_in, read_body
from thirtyone.server.cookie import cookie_of
from thirtyone.server.limits import address_of
from thirtyone.server.services import language_of, services
from thirtyone.table.changes import new_table
from thirtyone.table.table import Table
from thirtyone.words.rulebook import preset_among


@guarded
async def catalogue(request: Request) -> Response:
    return json_answer(request, http.catalogue())


@guarded
async def explain_rules(request: Request) -> Response:
    asked = await read_body(request, http.RulebookRequest)
    return json_answer(request, rulebook(Rules.from_dict(asked.rules), asked.players, preset_among(asked.rules)))


@guarded
async def qr_code(request: Request) -> Response:
    """Draw a link's QR code. It is asked by POST, because a link can carry a secret, and proxies log addresses."""
    picture, asked = io.BytesIO(), await read_body(request, http.Link)
    segno.make_qr(asked.link).save(picture, "svg", light="#fff", border=2, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@guarded
async def create_table(request: Request) -> Response:
    wish = await read_body(request, http.NewTable)
    table = new_table(wish, services(request).rooms.seed)
    await _store_new(request, table, wish.secret)
    return json_answer(request, http.TableCreated(table.id), 201)


@guarded
async def create_sheet(request: Request) -> Response:
    wish = await read_body(request, http.NewSheet)
    sheet = Sheet.new(wish.setup)
    await _store_new(request, sheet, wish.secret)
    return json_answer(request, http.SheetCreated(sheet.id, sheet.board), 201)


async def _store_new(request: Request, value: Table | Sheet, secret: str) -> None:
    services(request).limiter.new_tables.spend(address_of(request.client))
    await services(request).rooms.add(value, secret, cookie_of(request))


@guarded
async def record(request: Request) -> Response:
    found = await _finished_record(request)
    text = await services(request).rooms.worker.run(lambda: partial(record_text, found))
    name = f"thirtyone-game-{request.path_params['game']}.json"
    return Response(text, headers=as_download(name), media_type="application/json")


@guarded
async def replayed_round(request: Request) -> Response:
    job = partial(jobs.replay_round, await _finished_record(request), number_in(request.path_params["round"]))
    return json_answer(request, await result_of(services(request).rooms.worker, job))


@guarded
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
    rooms, game = services(request).rooms, number_in(request.path_params["game"])
    return await finished_record(rooms.storage, rooms.worker, request.path_params["table"].lower(), game)


@guarded
async def league(request: Request) -> Response:
    [(kind, link)], query = request.path_params.items(), request.query_params
    season, part = number_in(query["season"]) if "season" in query else None, query.get("csv")
    found = await league_behind(services(request).rooms, cast(LinkKind, kind), link.lower(), season)
    if part is None:
        return json_answer(request, found)
    if part not in CSV_PARTS:
        raise Refused("bad_message", f"csv is {' or '.join(CSV_PARTS)}")
    name = f"thirtyone-season-{found.season}-{part}.csv"
    return Response(CSV_PARTS[part](found, language_of(request)), headers=as_download(name), media_type="text/csv")
