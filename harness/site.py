"""Builds the site, and serves it as the plainest host would: with no compression, under a path."""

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
STORED = "The game now works with no network too."


def build_site(folder, speed=None, **options):
    """Build the site. With a `speed`, its bots move that many times faster, and its cards are fixed."""
    if not (shutil.which("node") and TOOL["PYODIDE"].exists() and TOOL["WHEELS"].exists()):
        unavailable("no Pyodide: install Node.js and run `make site`")
    TOOL["build"](folder, **options)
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
        else:
            super().do_GET()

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
    """A file server on loopback, which browsers trust as they trust HTTPS. It can come back with another site."""

    def __init__(self, site):
        self.port, self._server = 0, None
        # Requests that end in one of these get no answer, and are counted.
        self.dropped, self.drops = (), 0
        self.serve(site)
        self.url = f"http://127.0.0.1:{self.port}/{PATH}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def sent(self):
        return self._server.sent

    def serve(self, site):
        self.stop()
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, directory=site))
        self._server.sent, self._server.handle_error = 0, lambda *_: None
        self.port, self._server.host = self._server.server_port, self
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
