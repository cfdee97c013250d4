"""A real server in its own process, and a client that speaks its protocol."""

import json
import secrets
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import ExitStack

from websockets.sync.client import connect

from harness.clients import Client

_LAUNCH = """
import json, sys
from pathlib import Path
from thirtyone.server.limits import Limits
from thirtyone.server.running import run_server
folder, port, speed, limits, public, prelude = json.loads(sys.argv[1])
exec(prelude)
run_server(Path(folder), "127.0.0.1", port, lambda url, _: print(url, flush=True), public, Limits(**limits), speed)
"""
# Tests play far faster than people.
ROOMY = {"messages_a_second": 5000, "message_burst": 5000, "new_tables_an_hour": 10**6, "requests_a_minute": 10**6}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, folder, speed=200, limits=ROOMY, public_url=None, prelude=""):
        self.folder, self.port = folder, 0
        self.log = folder.parent / f"{folder.name}.log"
        self._settings = speed, limits, public_url, prelude
        self._sockets = ExitStack()

    def start(self):
        arguments = json.dumps([str(self.folder), self.port, *self._settings])
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _LAUNCH, arguments], stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.log.read_text()
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    def hang_up(self):
        """Close every socket made so far."""
        self._sockets.close()

    def http(self, path, body=None, headers=None):
        """The status, headers and body of the answer."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            response = DIRECT.open(urllib.request.Request(self.url + path, data, headers or {}), timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    def socket(self, path, **options):
        url = self.url.replace("http", "ws") + path
        return self._sockets.enter_context(connect(url, proxy=None, max_queue=None, max_size=None, **options))

    def new_table(self, name="Ann", **wish):
        """A new table, and its host's client."""
        secret = secrets.token_hex(16)
        status, _, body = self.http("/api/tables", {"name": name, "secret": secret, **wish})
        assert status == 201, body
        return Client(self, json.loads(body)["id"], secret)


class Launched(Server):
    """`command` runs `thirtyone serve`, and `options` are Popen's."""

    def __init__(self, folder, command, **options):
        super().__init__(folder)
        self._command, self._options = list(map(str, command)), options

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", **self._options
            )
        line = self.process.stdout.readline()
        assert line.startswith("Thirty-one is at "), self.log.read_text()
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        return self
