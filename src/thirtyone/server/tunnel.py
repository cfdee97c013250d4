"""Runs a tunnel that the user has installed, which gives the server an HTTPS address that works from anywhere."""

import re
import shutil
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, STDOUT
from typing import NamedTuple

from thirtyone.processes.lifetime import GRACE_SECONDS, start, stop

# Someone may have to allow the tunnel in a browser first.
START_SECONDS = 300
LAST_LINES = 4


class TunnelKind(NamedTuple):
    title: str
    programs: tuple[str, ...]
    arguments: tuple[str, ...]  # the server's own address follows these
    address: str  # a pattern for the public address in its output
    ready: str  # a pattern for the line after which that address works
    user_lines: str  # a pattern for the lines that the user has to see while it starts
    about: str
    delay: str  # how long a new address may take to work


KINDS = {
    "tailscale": TunnelKind(
        "Tailscale Funnel",
        # The Mac app does not put its command on the PATH.
        ("tailscale", "/Applications/Tailscale.app/Contents/MacOS/Tailscale"),
        ("funnel",),
        address=r"^(https://[a-z0-9.-]+\.ts\.net(:\d+)?)/?$",
        ready=r"^https://[a-z0-9.-]+\.ts\.net",
        user_lines=r"not enabled|To enable|login\.tailscale\.com",
        about="Tailscale carries the traffic, and cannot read it. The address is the same each time.",
        delay="The first time, the link may take ten minutes to start working.",
    ),
    "cloudflare": TunnelKind(
        "a Cloudflare quick tunnel",
        ("cloudflared",),
        # A quick tunnel otherwise tries only QUIC, and fails where UDP is blocked.
        ("tunnel", "--no-autoupdate", "--protocol", "http2", "--url"),
        address=r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|",
        ready=r"Registered tunnel connection",
        user_lines=r" ERR ",
        about="Cloudflare carries the traffic, and can read it. The address is a new one each time.",
        delay="The link may take a minute or more to start working.",
    ),
}
_INSTALL = {
    "tailscale": "Tailscale (tailscale.com/download; it needs a free account, and its address lasts)",
    "cloudflare": "cloudflared (github.com/cloudflare/cloudflared; it needs no account, and its address does not last)",
}


class Tunnel:
    """The tunnel `wanted`, or with "any" the first that is installed. `say` is called with lines for the user."""

    def __init__(self, wanted: str, say: Callable[[str], None]) -> None:
        names = list(KINDS) if wanted == "any" else [wanted]
        found = [(KINDS[name], path) for name in names for each in KINDS[name].programs if (path := shutil.which(each))]
        if not found:
            raise OSError(f"--share needs a tunnel: install {' or '.join(_INSTALL[name] for name in names)}")
        self.kind, self._program = found[0]
        self._say, self._address, self._closing = say, "", False
        self._last: deque[str] = deque(maxlen=LAST_LINES)
        self._ready, self._settled = False, threading.Event()

    @contextmanager
    def opened(self, port: int, lost: Callable[[], None]) -> Iterator[str]:
        """Run the tunnel to a port on loopback, and yield its public address. Call `lost` if it stops early."""
        command = [self._program, *self.kind.arguments, f"http://127.0.0.1:{port}"]
        process = start(command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, encoding="utf-8", errors="replace")
        reader = threading.Thread(target=self._follow, args=[process.stdout, lost], daemon=True)
        with process:
            try:
                reader.start()
                self._settled.wait(START_SECONDS)
                if not self._ready:
                    raise OSError(f"{self.kind.title} did not start{self._last_output()}")
                yield self._address
            finally:
                self._closing = True
                stop(process, GRACE_SECONDS)
                reader.join()

    def _follow(self, output: Iterator[str], lost: Callable[[], None]) -> None:
        for line in filter(None, map(str.strip, output)):
            if self._ready:
                # Later lines can name a table's link, which is for its players alone.
                line = re.sub(r"(https?://[^/\s]+)/\S*", r"\1/…", line)
            elif found := re.search(self.kind.address, line):
                self._address = found[1]
            elif re.search(self.kind.user_lines, line):
                self._say(_printable(line))
            self._last.append(_printable(line))
            if self._address and re.search(self.kind.ready, line):
                self._ready = True
                self._settled.set()
        self._settled.set()
        if self._ready and not self._closing:
            lost()
            self._say(f"The tunnel has stopped, so {self._address} no longer works{self._last_output()}")
            self._say("No game is lost. To share again, stop the server and start it again.")

    def _last_output(self) -> str:
        return f". Its last words were: {' / '.join(self._last)}" if self._last else "."


def _printable(line: str) -> str:
    return "".join(filter(str.isprintable, line[:300]))
