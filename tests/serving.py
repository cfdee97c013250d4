"""A real server in its own process, and a client that speaks its protocol."""

import json
import secrets
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import ExitStack

from websockets.sync.client import connect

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


class Client:
    """`table` and `view` are the latest frames of their kind, and `frames` is all that has been received."""

    def __init__(self, server, table_id, secret=None, name=None, claim=None):
        self.server, self.table_id, self.secret = server, table_id, secret or secrets.token_hex(16)
        self.frames, self.table, self.view = [], None, None
        self.connect(claim)
        if name:
            self.ask("join", name=name)

    def connect(self, claim=None):
        self.socket = self.server.socket(f"/api/tables/{self.table_id}/socket")
        self.send("hello", protocol=1, secret=self.secret, claim=claim)
        self.until(lambda frame: frame["type"] == "table")
        self.settle()

    def guest(self, name=None, **options):
        return Client(self.server, self.table_id, name=name, **options)

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        frame = json.loads(self.socket.recv(30))
        self.frames.append(frame)
        if frame["type"] in ("table", "view"):
            setattr(self, frame["type"], frame)
        return frame

    def until(self, wanted):
        while not wanted(frame := self.receive()):
            pass
        return frame

    def wait_for(self, condition):
        """Receive until `condition()` holds, which it may do already."""
        while not condition():
            self.receive()

    def member(self, name):
        return next(member for member in self.table["members"] if member["name"] == name)

    def settle(self):
        """Receive all that earlier messages brought. Replies go first, so it takes a second pong to be sure."""
        for _ in range(2):
            self.send("ping")
            self.until(lambda frame: frame["type"] == "pong")

    def ask(self, type, **fields):
        """Send a request and wait for its effect. Gives the refusal, if there is one."""
        start = len(self.frames)
        self.send(type, **fields)
        self.settle()
        return next((frame for frame in self.frames[start:] if frame["type"] == "refused"), None)

    def move(self, move, **changes):
        fields = {"id": secrets.token_hex(8), "game": self.view["game"], "position": self.view["position"]}
        return self.ask("move", **{**fields, "move": move, **changes})

    @property
    def to_move(self):
        return bool(self.view["legal_moves"])


def play_to_the_end(clients, rng):
    """Each client reads its showdowns at once and makes random moves."""
    while any(client.view["winner"] is None for client in clients):
        for client in clients:
            view = client.view
            client.ask("read", game=view["game"], rounds=view["results_from"] + len(view["results"]))
            if client.to_move:
                assert client.move(rng.choice(client.view["legal_moves"])) is None
