"""Runs a real server in its own process."""

import io
import json
import os
import secrets
import subprocess
import sys
import tarfile
import urllib.error
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from websockets.sync.client import connect

from harness.clients import Client
from harness.launch import python
from thirtyone.rooms.limits import Limits
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.server.running import run_server
from thirtyone.storage.batch_writer import BatchWriter
from thirtyone.storage.store import Store
from thirtyone.worker_process import WorkerProcess

# Tests play far faster than people.
ROOMY = {"messages_a_second": 5000, "message_burst": 5000, "new_tables_an_hour": 10**6, "requests_a_minute": 10**6}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
ROOT = Path(__file__).parent.parent
GREETING = "Thirty-one is at "


@contextmanager
def _open_rooms(folder, limits, *, speed, seed, store):
    with (
        store(folder) as writing,
        store(folder) as reading,
        BatchWriter(writing, reading) as storage,
        WorkerProcess() as worker,
        closing(RoomRegistry(storage, worker, limits.open_tables, limits.connections_per_table, speed, seed)) as rooms,
    ):
        yield rooms


def _greet(url, _):
    print(GREETING + url, flush=True)


class Server:
    """A server process. `speed` divides its waits, `seed` fixes its cards, and `store` opens its database.

    Its process runs `faults` first.
    """

    def __init__(self, folder, speed=200, limits=ROOMY, public_url=None, *, seed=None, store=Store, faults=()):
        self.folder, self.port = folder, 0
        self.log = folder.parent / f"{folder.name}.log"
        self._settings = public_url, Limits(**limits), partial(_open_rooms, speed=speed, seed=seed, store=store)
        self._faults, self._options = faults, {}
        self._sockets = ExitStack()

    def _command(self):
        return python(*self._faults, partial(run_server, self.folder, "127.0.0.1", self.port, _greet, *self._settings))

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command(), stdout=subprocess.PIPE, stderr=log, encoding="utf-8", **self._options
            )
        line = self.process.stdout.readline()
        assert line.startswith(GREETING), self.log.read_text()
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        """Stop gently. After a kill, Python's tracker would complain of the worker's semaphores in the log."""
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.hang_up()

    def hang_up(self):
        """Close every socket made so far."""
        self._sockets.close()

    def http(self, path, body=None, headers=None):
        """Make a request, and return the status, headers and body of the answer."""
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

    def new_table(self, name="Ann", **options):
        """Make a table, and return its host's client."""
        secret = secrets.token_hex(16)
        status, _, body = self.http("/api/tables", {"name": name, "secret": secret, **options})
        assert status == 201, body
        return Client(self, json.loads(body)["id"], secret)


class Launched(Server):
    """A server started as its user would start it: `command` runs `thirtyone serve`, and `options` are Popen's."""

    def __init__(self, folder, command, **options):
        super().__init__(folder)
        self._arguments, self._options = list(map(str, command)), options

    def _command(self):
        return self._arguments


def source_of(commit, folder):
    """Extract an earlier commit's `src` into a folder, and return its path."""
    archive = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "src"


def as_installed(folder, commit=None):
    """Start `thirtyone serve` with its usual limits: this checkout's, or an earlier commit's to compare with."""
    source = source_of(commit, folder.parent / f"{folder.name}-source") if commit else ROOT / "src"
    command = [sys.executable, "-m", "thirtyone", "serve", "--port", 0, "--data", folder]
    return Launched(folder, command, env=os.environ | {"PYTHONPATH": str(source)})
