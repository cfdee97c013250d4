"""The cookie that identifies a browser. It is random, and only its hash is stored."""

import re
import secrets

from aiohttp.web import Request, Response

from thirtyone.server.context import CONTEXT

NAME = "thirtyone"
# Browsers keep no cookie for longer, so each page that is opened sets it again.
DAYS = 400


def cookie_of(request: Request) -> str | None:
    cookie = request.cookies.get(NAME, "")
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else None


def with_cookie(request: Request, response: Response) -> Response:
    secure = request.app[CONTEXT].addresses.is_https(request)
    cookie = cookie_of(request) or secrets.token_hex(16)
    response.set_cookie(NAME, cookie, max_age=DAYS * 86400, secure=secure, httponly=True, samesite="lax")
    # A shared cache would hand one player's cookie to the next.
    response.headers["cache-control"] = "private, no-cache"
    return response
