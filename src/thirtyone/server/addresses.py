"""Works out where guests can reach this server, and which pages may talk to it."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from thirtyone.engine.errors import quote
from thirtyone.protocol.wire import Refused
from thirtyone.server.networks import home_addresses


def is_local(host: str) -> bool:
    """Say whether this name or address means nothing on another device."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] in ("localhost", "")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def site(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_public_url(text: str) -> str:
    try:
        parts = urlsplit(text.strip().lower())
        usable = parts.scheme in ("http", "https") and parts.port != 0 and parts.path in ("", "/")
    except ValueError:
        usable = False
    if not (usable and text.strip().isprintable()) or is_local(parts.hostname or ""):
        raise ValueError(
            f"--public-url is the address guests use, such as https://cards.example.org, not {quote(text)}"
        )
    return f"{parts.scheme}://{parts.netloc}"


@dataclass
class Addresses:
    public: str | None = None  # given by whoever runs the server, or a tunnel's while that lasts
    port: int | None = None  # set if it listens on every network

    def for_guests(self, connection: HTTPConnection | None = None) -> str | None:
        if self.public:
            return self.public
        if connection and not is_local(connection.url.hostname or ""):
            return f"{'https' if connection.url.is_secure else 'http'}://{connection.url.netloc}"
        # It is looked up each time, as a laptop changes networks.
        return next((site(each.ip, self.port) for each in home_addresses()), None) if self.port else None

    def forget_public(self) -> None:
        self.public = None

    def is_https(self, connection: HTTPConnection) -> bool:
        """Say whether the browser came by HTTPS. A proxy may not say so, but then it serves the public address."""
        return connection.url.is_secure or self.public == f"https://{connection.headers.get('host', '').lower()}"

    def check_origin(self, connection: HTTPConnection) -> None:
        """Refuse another site's page. Programs other than browsers name no page, and are no danger to a visitor."""
        origin = connection.headers.get("origin", "").lower()
        if (
            origin
            and origin != self.public
            and origin.partition("://")[2] != connection.headers.get("host", "").lower()
        ):
            raise Refused("origin", "Requests from other sites' pages are refused")
