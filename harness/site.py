"""Builds the site, and serves it as the plainest host would: with no compression, under a path."""

import runpy
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness.checks import unavailable
from harness.games import SEED

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "build_site.py"))
PATH = "family/cards"


def build_site(folder, speed=None, **options):
    """Build the site. With a `speed`, its bots move that many times faster, and its cards are fixed."""
    if not (shutil.which("node") and TOOL["PYODIDE"].exists() and TOOL["WHEELS"].exists()):
        unavailable("no Pyodide: install Node.js and run `make site`")
    TOOL["build"](folder, **options)
    if speed:
        [worker] = folder.glob("*/workers/python.js")
        worker.write_text(TOOL["replaced"](worker.read_text(), "*/ ([]);", f"*/ ([{speed}, {SEED}]);"))
    return folder


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(f"/{PATH}")) if path.startswith(f"/{PATH}/") else ""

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
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
