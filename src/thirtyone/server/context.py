"""What a handler needs to know: the parts of its server, and who is calling."""

from typing import NamedTuple, get_args

from aiohttp import web

from thirtyone.language import Language, language_for
from thirtyone.language.language import Suits
from thirtyone.rooms.service import Service
from thirtyone.server.addresses import Addresses
from thirtyone.server.limits import Limiter


class Context(NamedTuple):
    service: Service
    limiter: Limiter
    addresses: Addresses


CONTEXT = web.AppKey("context", Context)


def language_of(request: web.Request) -> Language:
    """Return the language that the query names. Accept-Language is ignored, as the player may have chosen another."""
    suits = next((each for each in get_args(Suits) if each == request.query.get("suits")), None)
    return language_for(request.query.get("lang"), suits)
