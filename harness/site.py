"""Builds the site, and serves it as the plainest host would: with no compression, under a path."""

import gzip
import random
import runpy
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness.browsers import cards_in, play_the_bots, play_until, press
from harness.checks import unavailable
from harness.games import SEED

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "build_site.py"))
PATH = "family/cards"
TEXT = ".html", ".js", ".css", ".json", ".svg"
STORED = "The game now works with no network too."


def build_site(folder, speed=None, **options):
    """Build the site. With a `speed`, its bots move that many times faster, and its cards are fixed."""
    if not (shutil.which("node") and TOOL["PYODIDE"].exists() and TOOL["WHEELS"].exists()):
        unavailable("no Pyodide: install Node.js and run `make site`")
    # No test may reach the public relays or STUN servers, and nothing listens at this address.
    TOOL["build"](folder, **{"relays": ["ws://127.0.0.1:2"], "ice": [], **options})
    if speed:
        [worker] = folder.glob("*/workers/python.js")
        worker.write_text(TOOL["replaced"](worker.read_text(), "*/ ([]);", f"*/ ([{speed}, {SEED}]);"))
    return folder


def with_script(site, folder, script):
    """Copy a site, with a script that its worker runs first."""
    [worker] = shutil.copytree(site, folder).glob("*/workers/python.js")
    worker.write_text(f"{script};\n{worker.read_text()}")
    return folder


def draw_a_card(page):
    """Start a game, and stop in the middle of a turn."""
    play_the_bots(page)
    play_until([page], ["pile"], random.Random(1))
    page.keyboard.press("d")
    page.locator(".hand .picked").wait_for()
    return cards_in(page)


def downloaded(page, name):
    with page.expect_download() as waiting:
        page.get_by_role("link", name=name).first.press("Enter")
    return waiting.value


def holds(page, hand):
    page.locator(".hand .picked").wait_for(timeout=60_000)
    return cards_in(page) == hand


def go_home(page):
    press(page, "Menu")
    page.get_by_role("link", name="Start screen").press("Enter")
    page.locator(".starts").wait_for()


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(self.server.host.dropped):
            self.server.host.drops += 1
        elif self.server.host.compress and (file := Path(self.translate_path(self.path))).suffix in TEXT:
            self._send_compressed(file)
        else:
            super().do_GET()

    def _send_compressed(self, file):
        if not file.exists():
            return self.send_error(404)
        data = gzip.compress(file.read_bytes(), 6)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(data))
        self.end_headers()
        self.server.sent += len(data)
        return self.wfile.write(data)

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(f"/{PATH}")) if path.startswith(f"/{PATH}/") else ""

    def end_headers(self):
        # A test can then give a neighbouring site's service worker the whole origin.
        if self.path.endswith("/other.js"):
            self.send_header("Service-Worker-Allowed", "/")
        super().end_headers()

    def copyfile(self, source, target):
        data = source.read()
        self.server.sent += len(data)
        target.write(data)

    def log_message(self, *_):
        pass


class StaticHost:
    """A file server that can come back with another site. Browsers trust loopback as they trust HTTPS."""

    def __init__(self, site, address=("127.0.0.1", 0), compress=False):
        (self.address, self.port), self.compress, self._server = address, compress, None
        # Requests that end in one of these get no answer, and are counted.
        self.dropped, self.drops = (), 0
        self.serve(site)
        self.url = f"http://{self.address}:{self.port}/{PATH}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def sent(self):
        return self._server.sent

    def serve(self, site):
        self.stop()
        self._server = ThreadingHTTPServer((self.address, self.port), partial(_Handler, directory=site))
        self._server.sent, self._server.handle_error = 0, lambda *_: None
        self.port, self._server.host = self._server.server_port, self
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
