"""Serves the browser client's files, with headers that keep other sites' content out of the page."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aiohttp.web import Request, Response

from thirtyone.language import language
from thirtyone.protocol.identity import tidy_path
from thirtyone.server.cookie import with_cookie

STATIC = Path(__file__).parent.parent / "web"

# These are listed here because on some systems `mimetypes` calls a script plain text, which browsers refuse to run.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
}

PAGES = re.compile(r"/|/me|/s|/[tsbep]/\w+")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' {socket}; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class _Asset(NamedTuple):
    plain: bytes
    packed: bytes
    media_type: str
    tag: str


@cache
def _files() -> dict[str, _Asset]:
    files = {}
    names = {path: path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*")}
    names |= {path: f"words/{path.name}" for path in language.FOLDER.glob("*.json")}
    for path, name in names.items():
        if path.suffix in MEDIA_TYPES:
            data = path.read_bytes()
            tag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
            files[name] = _Asset(data, gzip.compress(data), MEDIA_TYPES[path.suffix], tag)
    return files


def _serve(request: Request, name: str) -> Response:
    file = _files().get(name)
    if file is None:
        return Response(text="There is no such file.", status=404)
    # Safari does not count a WebSocket to the page's own host as 'self'.
    host = "".join(c for c in request.headers.get("host", "") if c.isascii() and (c.isalnum() or c in ".-:"))
    headers = {
        "cache-control": "no-cache",
        "content-security-policy": POLICY.format(socket=f"ws://{host} wss://{host}" if host.count(":") < 2 else ""),
        "content-type": file.media_type,
        "etag": file.tag,
        "referrer-policy": "same-origin",
        "service-worker-allowed": "/",
        "vary": "accept-encoding",
        "x-content-type-options": "nosniff",
    }
    if request.headers.get("if-none-match") == file.tag:
        return Response(status=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(body=file.packed, headers=headers | {"content-encoding": "gzip"})
    return Response(body=file.plain, headers=headers)


async def page(request: Request) -> Response:
    path = tidy_path(request.match_info["path"])
    if not PAGES.fullmatch(path):
        return Response(text="There is no such page.", status=404)
    if path != "/" + request.match_info["path"]:
        return Response(status=307, headers={"location": path})
    return with_cookie(request, _serve(request, "index.html"))


async def static(request: Request) -> Response:
    return _serve(request, request.match_info["name"])
