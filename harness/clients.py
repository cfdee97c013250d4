"""Clients that speak the protocol, and tables in the states that tests start from."""

import json
import secrets
import time

SHORT = {"lives": 1, "lap_limit": 2}
SETUP = {"players": ["Ann", "Bo", "Cy"]}
CHANGES = {
    "round": {"outcome": {"losers": [1]}},
    "undo": {"round": 1},
    "dealer": {"seat": 2},
    "game": {"setup": SETUP},
    "back": {},
}
HELLO = {"type": "hello", "protocol": 1, "secret": "s" * 22}


class Client:
    """A client of a table. `table` and `view` are the latest frames of their kind, and `frames` has them all."""

    def __init__(self, server, table_id, secret=None, name=None, claim=None, lang=None, headers=None):
        self.lang, self.headers = lang, headers
        self.server, self.table_id, self.secret = server, table_id, secret or secrets.token_hex(16)
        self.frames, self.table, self.view = [], None, None
        self.connect(claim)
        if name:
            self.ask("join", name=name)

    def connect(self, claim=None):
        self.socket = self.server.socket(f"/api/tables/{self.table_id}/socket", additional_headers=self.headers)
        self.send("hello", protocol=1, secret=self.secret, claim=claim, lang=self.lang)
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

    @property
    def news(self):
        return [line for frame in self.frames for line in frame.get("news", ())]

    def member(self, name):
        return next(member for member in self.table["members"] if member["name"] == name)

    def settle(self):
        """Receive all that earlier messages brought. Replies go first, so it takes a second pong to be sure."""
        for _ in range(2):
            self.send("ping")
            self.until(lambda frame: frame["type"] == "pong")

    def ask(self, type, **fields):
        """Send a request and wait for its effect. Return the refusal, if there is one."""
        start = len(self.frames)
        self.send(type, **fields)
        self.settle()
        return next((frame for frame in self.frames[start:] if frame["type"] == "refused"), None)

    def move(self, move, **changes):
        fields = {"id": secrets.token_hex(8), "game": self.view["game"], "position": self.view["position"]}
        return self.ask("move", **{**fields, "move": move, **changes})

    def claim_for(self, member):
        self.send("hand_back", member=member)
        return self.until(lambda frame: frame["type"] == "claim")["claim"]

    @property
    def to_move(self):
        return bool(self.view["legal_moves"])


def play_to_the_end(clients, rng):
    """Finish the game with random moves. Each client reads its showdowns at once."""
    while any(client.view["winner"] is None for client in clients):
        for client in clients:
            view = client.view
            client.ask("read", game=view["game"], rounds=view["results_from"] + len(view["results"]))
            if view["guide"] and view["guide"]["waits"]:
                client.ask("go_on", position=view["position"])
            if client.to_move:
                assert client.move(rng.choice(client.view["legal_moves"])) is None
        if not any(client.to_move for client in clients):
            # Asking flat out while a bot thinks would pass even the tests' limit on messages.
            time.sleep(0.001 * len(clients))


class Reader(Client):
    """A client of a sheet. `table_id` is the path under /api."""

    def connect(self, claim=None):
        self.socket = self.server.socket(f"/api/{self.table_id}/socket", additional_headers=self.headers)
        self.send("hello", protocol=1, secret=self.secret)
        self.first = self.receive()

    @property
    def sheet(self):
        return next(frame for frame in reversed(self.frames) if frame["type"] == "sheet")

    def change(self, type, **fields):
        stamp = {"id": secrets.token_hex(8), "position": self.sheet["position"]}
        return self.ask(type, **stamp | CHANGES.get(type, {}) | fields)

    def key(self):
        self.send("key")
        return self.until(lambda frame: frame["type"] == "key")["key"]

    def watcher(self, secret=None):
        return Reader(self.server, f"boards/{self.sheet['board']}", secret)


def new_sheet(server):
    secret = secrets.token_hex(16)
    status, _, body = server.http("/api/sheets", {"secret": secret, "setup": SETUP})
    assert status == 201, body
    return Reader(server, f"sheets/{json.loads(body)['id']}", secret)


def settle(*clients):
    for client in clients:
        client.settle()


def two_playing(server, **options):
    """Return Ann, the host, and Ben, at the start of a game."""
    ann = server.new_table(**options)
    ben = ann.guest("Ben")
    assert ann.ask("start", after=0) is None
    ben.settle()
    return ann, ben


def in_turn(*clients):
    """Return the clients, with the one who is to move first."""
    settle(*clients)
    return sorted(clients, key=lambda client: not client.to_move)


def finish_round(*clients):
    """End the round with a knock and passes. Nobody says that they have read the showdown."""
    assert in_turn(*clients)[0].move("knock") is None
    for _ in clients[1:]:
        assert in_turn(*clients)[0].move("pass") is None
    settle(*clients)


def first_answer(server, table_id, hello=HELLO, **options):
    socket = server.socket(f"/api/tables/{table_id}/socket", **options)
    if hello:
        socket.send(json.dumps(hello))
    return json.loads(socket.recv(30))


def record_of(client, game=1):
    status, _, body = client.server.http(f"/api/tables/{client.table_id}/games/{game}/record")
    return status, json.loads(body)


def eventually(condition):
    """Wait for something that the server does not announce."""
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")
