"""Serves the browser client's files, with headers that keep other sites' content out of the page."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from thirtyone.language import language
from thirtyone.protocol.identity import tidy_path
from thirtyone.server.cookie import with_cookie

STATIC = Path(__file__).parent.parent / "web"

# These are listed here because on some systems `mimetypes` calls a script plain text, which browsers refuse to run.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
}

PAGES = re.compile(r"/|/me|/s|/[tsb]/\w+")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' {socket}; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class File(NamedTuple):
    plain: bytes
    packed: bytes
    media_type: str
    tag: str


@cache
def _files() -> dict[str, File]:
    files = {}
    names = {path: path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*")}
    names |= {path: f"words/{path.name}" for path in language.FOLDER.glob("*.json")}
    for path, name in names.items():
        if path.suffix in MEDIA_TYPES:
            data = path.read_bytes()
            tag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
            files[name] = File(data, gzip.compress(data), MEDIA_TYPES[path.suffix], tag)
    return files


def _serve(request: Request, name: str) -> Response:
    file = _files().get(name)
    if file is None:
        return PlainTextResponse("There is no such file.", 404)
    # Safari does not count a WebSocket to the page's own host as 'self'.
    host = "".join(c for c in request.headers.get("host", "") if c.isascii() and (c.isalnum() or c in ".-:"))
    headers = {
        "cache-control": "no-cache",
        "content-security-policy": POLICY.format(socket=f"ws://{host} wss://{host}" if host.count(":") < 2 else ""),
        "etag": file.tag,
        "referrer-policy": "same-origin",
        "service-worker-allowed": "/",
        "vary": "accept-encoding",
        "x-content-type-options": "nosniff",
    }
    if request.headers.get("if-none-match") == file.tag:
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.packed, 200, headers | {"content-encoding": "gzip"}, file.media_type)
    return Response(file.plain, 200, headers, file.media_type)


async def page(request: Request) -> Response:
    """Serve the page, at any path that is one of its own once it has been tidied."""
    path = tidy_path(request.path_params["path"])
    if not PAGES.fullmatch(path):
        return PlainTextResponse("There is no such page.", 404)
    if path != "/" + request.path_params["path"]:
        return RedirectResponse(path)
    return with_cookie(request, _serve(request, "index.html"))


async def static(request: Request) -> Response:
    return _serve(request, request.path_params["name"])
