"""The server's own addresses, trusted proxies, and the origin check."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp.web import Request

from thirtyone.engine.errors import quote
from thirtyone.protocol.wire import Refused
from thirtyone.server.networks import home_addresses

LOOPBACK = "127.0.0.1,::1"


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """Parse an address. On a socket that takes both kinds, an IPv4 one arrives as ::ffff:1.2.3.4."""
    address = ipaddress.ip_address(host)
    return getattr(address, "ipv4_mapped", None) or address


def is_local(host: str) -> bool:
    """Return whether a name or address is useless on another device."""
    try:
        address = _ip(host)
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] in ("localhost", "")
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
    public: str | None = None  # from --public-url, or a tunnel's while that lasts
    port: int | None = None  # set if it listens on every network
    proxies: str = LOOPBACK  # the addresses and networks whose X-Forwarded headers are believed, or "*"

    def trusts(self, host: str) -> bool:
        for network in self.proxies.replace(",", " ").split():
            with suppress(ValueError):
                if network == "*" or _ip(host) in ipaddress.ip_network(network, strict=False):
                    return True
        return False

    def as_forwarded(self, request: Request) -> Request:
        """Return the request as the visitor made it, if it has come through a proxy."""
        if not self.trusts(request.remote or ""):
            return request
        forwarded = ",".join(request.headers.getall("x-forwarded-for", ()))
        hops = forwarded.replace(",", " ").split() or [request.remote or ""]
        # Each proxy appends an address, so whatever precedes the last stranger's is that stranger's own claim.
        visitor = next((hop for hop in reversed(hops) if not self.trusts(hop)), hops[0])
        secure = request.headers.get("x-forwarded-proto", "").strip() in ("https", "wss")
        return request.clone(remote=visitor, scheme="https" if secure else "http")

    def for_guests(self, request: Request | None = None) -> str | None:
        if self.public:
            return self.public
        with suppress(ValueError):
            if request and not is_local(urlsplit(f"//{request.host}").hostname or ""):
                return f"{request.scheme}://{request.host}"
        # It is looked up each time, as a laptop changes networks.
        return next((site(each.ip, self.port) for each in home_addresses()), None) if self.port else None

    def forget_public(self) -> None:
        self.public = None

    def is_https(self, request: Request) -> bool:
        """Return whether the browser used HTTPS. A proxy may not say so, but then it serves the public address."""
        return request.secure or self.public == f"https://{request.headers.get('host', '').lower()}"

    def check_origin(self, request: Request) -> None:
        """Refuse requests from other sites' pages. Programs other than browsers send no Origin."""
        origin = request.headers.get("origin", "").lower()
        if origin and origin != self.public and origin.partition("://")[2] != request.headers.get("host", "").lower():
            raise Refused("origin", "Requests from other sites' pages are refused")
