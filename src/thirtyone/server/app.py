"""Puts the routes together into an application."""

from starlette.applications import Starlette
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.routing import Route, WebSocketRoute

from thirtyone.server import api, me, pages
from thirtyone.server.services import Services
from thirtyone.server.sockets import room_socket


class _PagePath(PathConvertor):
    """Matches whatever is outside the API, whose routes keep their own answers to a wrong method or a last slash."""

    regex = "(?!api/).*"


register_url_convertor("page", _PagePath())

ROUTES = [
    Route("/static/{name:path}", pages.static),
    WebSocketRoute("/api/tables/{table}/socket", room_socket),
    WebSocketRoute("/api/sheets/{sheet}/socket", room_socket),
    WebSocketRoute("/api/boards/{board}/socket", room_socket),
    Route("/api/catalogue", api.catalogue),
    Route("/api/rulebook", api.explain_rules, methods=["POST"]),
    Route("/api/qr", api.qr_code, methods=["POST"]),
    Route("/api/tables", api.create_table, methods=["POST"]),
    Route("/api/sheets", api.create_sheet, methods=["POST"]),
    Route("/api/tables/{table}/games/{game}/record", api.record),
    Route("/api/tables/{table}/games/{game}/review/{seat}", api.review),
    Route("/api/tables/{table}/games/{game}/rounds/{round}", api.replayed_round),
    Route("/api/tables/{table}/league", api.league),
    Route("/api/sheets/{sheet}/league", api.league),
    Route("/api/boards/{board}/league", api.league),
    Route("/api/me", me.ask, methods=["POST"]),
    Route("/api/me/data", me.data),
    Route("/{path:page}", pages.page),
]


def make_app(services: Services) -> Starlette:
    app = Starlette(routes=ROUTES)
    app.state.services = services
    return app
