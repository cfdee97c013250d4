"""Plays many tables on one event loop. Like the page, players come back after a lost connection and send again."""

import asyncio
import json
import secrets
import time

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Response
from websockets.uri import parse_uri

KNOCK_AT = 25
PING_AFTER = 4  # seconds of silence, as the page does


class HandValue(msgspec.Struct):
    value: float


class Heard(msgspec.Struct):
    """The fields, of any kind of frame, that these players act on."""

    type: str
    game: int = 0
    position: int = 0
    played: str | None = None
    legal_moves: list[str] = []
    score: HandValue | None = None
    outcomes: dict[str, HandValue] = {}
    winner: int | None = None
    results_from: int = 0
    results: list[msgspec.Raw] = []
    members: list[msgspec.Raw] = []
    you: int | None = None
    id: str | None = None
    code: str = ""
    message: str = ""


_decode = msgspec.json.Decoder(Heard).decode


def choose(view):
    """Draw, keep the best three cards and knock with a good hand, so that rounds are as long as people's."""
    if "knock" in view.legal_moves and view.score.value >= KNOCK_AT:
        return "knock"
    if "draw" in view.legal_moves:
        return "draw"
    return max(view.legal_moves, key=lambda move: view.outcomes.get(move, view.score).value)


class Player(asyncio.Protocol):
    def __init__(self, party, name):
        self.party, self.name, self.secret = party, name, secrets.token_hex(16)
        self.view = self.pending = self.transport = self._pinging = None

    async def stay(self):
        loop = asyncio.get_running_loop()
        try:
            while True:
                self._lost = loop.create_future()
                try:
                    await loop.create_connection(lambda: self, "127.0.0.1", self.party.port)
                    await asyncio.shield(self._lost)
                except OSError:
                    pass
                await asyncio.sleep(0.05)
        finally:
            if self.transport:
                self.transport.close()

    def connection_made(self, transport):
        self.transport = transport
        path = f"/api/tables/{self.party.id}/socket"
        self._wire = ClientProtocol(parse_uri(f"ws://127.0.0.1:{self.party.port}{path}"), max_size=None)
        request = self._wire.connect()
        request.headers["X-Forwarded-For"] = self.party.address
        self._wire.send_request(request)
        self._flush()

    def connection_lost(self, _):
        self.transport = self.view = None
        self._lost.set_result(None)
        if self._pinging:
            self._pinging.cancel()

    def _ping_if_silent(self):
        if time.monotonic() >= self._heard + PING_AFTER:
            self.send(type="ping")
            self._heard = time.monotonic()
        wait = self._heard + PING_AFTER - time.monotonic()
        self._pinging = asyncio.get_running_loop().call_later(wait, self._ping_if_silent)

    def _flush(self):
        self.transport.write(b"".join(self._wire.data_to_send()))

    def send(self, **message):
        if self._wire.state.name == "OPEN":
            self._wire.send_text(msgspec.json.encode(message))
            self._flush()

    def data_received(self, data):
        self._heard = time.monotonic()
        self._wire.receive_data(data)
        for event in self._wire.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._hear(_decode(event.data))
            elif isinstance(event, Response):
                self.send(type="hello", protocol=1, secret=self.secret)
                self._ping_if_silent()
                if self.pending:
                    self.party.resent += 1
                    self.send(**self.pending)
            else:
                self._flush()

    def _hear(self, frame):
        party = self.party
        if frame.type == "view":
            self.view = frame
            if self.pending and frame.played == self.pending["id"]:
                party.acknowledged.append(self.pending)
                self.pending = None
            if frame.results:
                self.send(type="read", game=frame.game, rounds=frame.results_from + len(frame.results))
            party.saw(self)
        elif frame.type == "refused":
            party.refusals.append(frame)
            if self.pending and frame.id == self.pending["id"]:
                self.pending = None
        elif frame.type == "table" and frame.you is None:
            self.send(type="join", name=self.name)
        elif frame.type == "table" and frame.you == 0 and not frame.game and len(frame.members) == party.size:
            self.send(type="start", after=0)

    def move(self):
        view = self.view
        self.pending = {"type": "move", "id": secrets.token_hex(8), "game": view.game, "position": view.position}
        self.pending["move"] = choose(view)
        self.send(**self.pending)


class Party:
    """One table's people. It moves every `period` seconds: at once if that is 0, and not at all if it is None."""

    def __init__(self, port, number, people=4, bots=(), games=10**9, rules=None):
        self.port, self.games, self.size = port, games, people + len(bots)
        self.bots, self.rules = list(bots), rules or {}
        # The address is only a header: it is how a proxy on loopback says that each table is a household of its own.
        self.address = f"2001:db8:{number >> 16:x}:{number & 0xFFFF:x}::1"
        self.players = [Player(self, f"Player {seat + 1}") for seat in range(people)]
        self.acknowledged, self.refusals, self.resent = [], [], 0
        self.waits = []  # from when each move was due until everyone at the table had seen it
        self.seated, self.done = asyncio.Event(), asyncio.Event()
        self.period = self._awaited = self._timer = None

    async def sit_down(self):
        request = json.dumps(
            {"name": "Player 1", "secret": self.players[0].secret, "bots": self.bots, "rules": self.rules}
        )
        self.id = json.loads(await fetch(self.port, "/api/tables", self.address, request))["id"]
        self._staying = [asyncio.create_task(player.stay()) for player in self.players]
        await self.seated.wait()

    async def leave(self):
        self.pace(None)
        for task in self._staying:
            task.cancel()
        await asyncio.wait(self._staying)

    def pace(self, period, delay=0.0):
        if self._timer:
            self._timer.cancel()
        self.period, self._due, self._timer = period, time.monotonic() + delay, None
        self._go_on()

    @property
    def idle(self):
        return not (self._awaited or any(player.pending for player in self.players))

    def saw(self, player):
        if player is self.players[0] and player.view.winner is not None:
            if player.view.game < self.games:
                player.send(type="start", after=player.view.game)
            else:
                self.done.set()
        if not all(each.view for each in self.players):
            return
        self.seated.set()
        if self._awaited and all((each.view.game, each.view.position) > self._awaited for each in self.players):
            self.waits.append(time.monotonic() - self._due)
            self._awaited = None
            # A late answer does not put the next move back, so a stall counts against every move that it delays.
            self._due = self._due + self.period if self.period else time.monotonic()
        self._go_on()

    def _go_on(self, woken=False):
        self._timer = None if woken else self._timer
        if self.period is None or self._timer or not self.idle:
            return
        if mover := next((each for each in self.players if each.view and each.view.legal_moves), None):
            if (early := self._due - time.monotonic()) > 0:
                self._timer = asyncio.get_running_loop().call_later(early, self._go_on, True)
                return
            if self.bots:
                self._due = time.monotonic()  # The bots' pauses are not the server's delay.
            self._awaited = mover.view.game, mover.view.position
            mover.move()


async def fetch(port, path, address, body=""):
    """Return the body of a successful answer. It asks in HTTP/1.0, so that the body does not come in chunks."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nX-Forwarded-For: {address}"
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    assert head.split()[1] in (b"200", b"201"), answer
    return answer


async def seat_all(parties):
    for first in range(0, len(parties), 25):
        async with asyncio.timeout(60):
            await asyncio.gather(*(party.sit_down() for party in parties[first : first + 25]))
    return parties


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


async def bring_to_rest(parties):
    """Stop moving, and wait for the answers that are still to come."""
    for party in parties:
        party.pace(None)
    await until(lambda: all(party.idle for party in parties))
