"""The ids in links, and the hashing of devices' tokens."""

import hashlib
import re
import secrets
from typing import NamedTuple

ID_LENGTH = 16


class Tokens(NamedTuple):
    """The hashes of the tokens that a device has sent."""

    cookie: str | None
    secret: str | None


def new_id() -> str:
    """Return 80 random bits, in letters that survive being read aloud or lower-cased."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(ID_LENGTH))


def tidy_path(pasted: str) -> str:
    """Return a link's path without the capitals, spaces and punctuation that it picked up in a message."""
    page, _, rest = re.sub(r"[^a-z0-9/]", "", pasted.lower()).strip("/").partition("/")
    room = rest.partition("/")[0][:ID_LENGTH]
    return f"/{page}/{room}" if room else f"/{page}"


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
