"""Cleans the names that people type, makes the ids in links, and hashes the secrets that own seats."""

import hashlib
import secrets
import unicodedata

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused
from thirtyone.words.safety import printable

MAX_NAME = 20


def new_id() -> str:
    """Make an id of 80 random bits, in letters that survive being read aloud or lower-cased."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


def hashed(secret: str) -> str:
    """Hash a secret. Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", printable(typed)).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise Refused("name", tr("A name needs at least one letter"))
    if len(name) > MAX_NAME:
        raise Refused("name", tr("A name can have at most {number} characters", number=MAX_NAME))
    return name
