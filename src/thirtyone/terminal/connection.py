"""Holds a seat at a server's table, over a WebSocket that reconnects by itself."""

import ipaddress
import json
import os
import re
import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from thirtyone.engine.errors import quoted
from thirtyone.language import Language, Phrase, Problem, tr
from thirtyone.protocol.common import PROTOCOL, Hello, Message, RefusedFrame
from thirtyone.protocol.identity import hashed, tidy_path
from thirtyone.protocol.table import Frame
from thirtyone.protocol.wire import decoder, encode
from thirtyone.words.system_errors import cause_of

_read_frame = decoder(Frame).decode
_AROUND_A_LINK = ".,;:!?()<>\"'“”‘’«»"
_LOST = (OSError, WebSocketException)
_NO_SOCKS = tr("your proxy is a SOCKS proxy: install python-socks, or name the table's host in no_proxy")


class Unreachable(OSError):
    def __init__(self, host: str, error: Exception) -> None:
        self.phrase = tr("cannot reach a table at {host}: {cause}", host=host, cause=cause_of(error))
        super().__init__(str(self.phrase))


def read_link(link: str) -> tuple[str, str | None]:
    """Return the address of an invitation's socket, and the claim to a seat if the link has one."""
    text = "".join(unquote(link).split()).strip(_AROUND_A_LINK)
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        table = re.fullmatch(r"/t/(\w+)", tidy_path(parts.path))
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = table = None
    if not (usable and table):
        raise Problem(tr("{given} is not a table's link, which looks like http://HOST:3131/t/CODE", given=quoted(link)))
    name, _, key = parts.fragment.partition("=")
    claim = key if name.lower() in ("claim", "key") else None
    if claim is not None and not 22 <= len(claim) <= 128:
        raise Problem(tr("the end of that link is damaged: copy all of it again"))
    return f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}/api/tables/{table[1]}/socket", claim


def secret_for(folder: Path, address: str, name: str) -> str:
    """Return a seat's secret. It is kept on disk, so that the same link and name find the same seat again."""
    path = folder / "seats" / hashed(json.dumps([address, name.casefold()]))[:32]
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (path.exists() and path.stat().st_size):
        with open(path, "w", encoding="ascii", opener=lambda file, flags: os.open(file, flags, 0o600)) as file:
            file.write(secrets.token_hex(16))
    return path.read_text(encoding="ascii")


def _is_near(host: str) -> bool:
    """Return whether a host is this machine or on its own network, where no proxy could reach it."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] in ("localhost", "local")


class Connection:
    def __init__(
        self, address: str, secret: str, claim: str | None, language: Language, notify: Callable[[Phrase], None]
    ) -> None:
        self._address, self._notify = address, notify
        self._hello = Hello(PROTOCOL, secret, claim, language.code)
        self._held = ExitStack()
        try:
            self._socket = self._open()
        except _LOST as error:
            raise Unreachable(urlsplit(address).netloc, error) from None

    def _open(self) -> ClientConnection:
        self._held.close()
        # The queue is unbounded because frames keep coming while a person thinks.
        options: dict[str, Any] = {"max_size": 2**26, "max_queue": None, "ping_interval": 10, "ping_timeout": 10}
        proxy: Literal[True] | None = None if _is_near(urlsplit(self._address).hostname or "") else True
        try:
            socket: ClientConnection = self._held.enter_context(connect(self._address, proxy=proxy, **options))
        except ImportError:
            raise Problem(_NO_SOCKS) from None
        socket.send(encode(self._hello).decode())
        return socket

    def send(self, message: Message) -> None:
        """Send a message. If it is lost, that shows in the full view with which the next connection begins."""
        try:
            self._socket.send(encode(message).decode())
        except _LOST:
            self._socket.close()

    def receive(self, wait: bool = True) -> Frame | None:
        """Return the next frame. Without `wait`, return None unless one has come already."""
        while True:
            try:
                frame: Frame = _read_frame(self._socket.recv(None if wait else 0))
            except TimeoutError:
                return None
            except msgspec.DecodeError:
                continue  # a later server's new kind of frame
            except _LOST:
                self._reconnect()
                continue
            if isinstance(frame, RefusedFrame) and frame.final:
                raise Problem(frame.message)
            return frame

    def _reconnect(self) -> None:
        self._notify(tr("The connection is lost. Trying again; your seat is kept."))
        pause = 0.5
        while True:
            time.sleep(pause)
            try:
                self._socket = self._open()
            except _LOST:
                pause = min(5.0, 2 * pause)
            else:
                self._notify(tr("Connected again."))
                return

    def close(self) -> None:
        self._held.close()
