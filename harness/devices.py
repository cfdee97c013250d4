"""A browser without a page: a cookie, and the requests that go with it."""

import json
import random
import secrets
from http.cookies import SimpleCookie

from harness.clients import SETUP, SHORT, Client, Reader, play_to_the_end


class Device:
    def __init__(self, server, cookie=None):
        self.server = server
        self.cookie = cookie or SimpleCookie(server.http("/")[1]["set-cookie"])["thirtyone"].value
        self.headers = {"cookie": f"thirtyone={self.cookie}"}

    def http(self, path, body=None):
        status, _, answer = self.server.http(path, body, self.headers)
        return status, json.loads(answer)

    def ask(self, type, **fields):
        status, answer = self.http("/api/me", {"type": type, **fields})
        assert status == 200, answer
        return answer

    def visit(self, table_id, **options):
        """Open a table, with a new secret unless one is given."""
        return Client(self.server, table_id, headers=self.headers, **options)

    def read(self, path, secret=None):
        return Reader(self.server, path, secret, headers=self.headers)

    def new_table(self, name="Ann", **options):
        secret = secrets.token_hex(16)
        return self.visit(self.http("/api/tables", {"name": name, "secret": secret, **options})[1]["id"], secret=secret)

    def new_sheet(self, setup=SETUP):
        secret = secrets.token_hex(16)
        return self.read(f"sheets/{self.http('/api/sheets', {'secret': secret, 'setup': setup})[1]['id']}", secret)

    def play_bots(self, name="Ann", seed=1, **options):
        """Play a short game to its end, with random moves."""
        client = self.new_table(name, **{"rules": SHORT, "bots": ["steady"], "start": True} | options)
        play_to_the_end([client], random.Random(seed))
        return client

    def linked(self):
        """Return another device of this player's."""
        other = Device(self.server)
        assert other.ask("use_link", key=self.ask("link")["key"], confirm=True)["mine"]
        return other

    @property
    def rooms(self):
        return self.ask("rooms")["rooms"]

    @property
    def games(self):
        return self.ask("games")["games"]

    def name_ids(self, *wanted):
        """Return the ids with which an erasure is told that these shared names are the player's."""
        return [name_id for room in self.ask("names")["rooms"] for name_id, name in room["names"] if name in wanted]

    def judged(self):
        while (progress := self.ask("progress", judge=True))["unjudged"]:
            pass
        return progress


def family(server, *names, **options):
    """Return a device and a client for each name, at one table. The first is the host."""
    devices = [Device(server) for _ in names]
    host = devices[0].new_table(names[0], **{"rules": SHORT} | options)
    guests = [device.visit(host.table_id, name=name) for device, name in zip(devices[1:], names[1:], strict=True)]
    host.settle()
    return devices, [host, *guests]


def play_a_game(host, *others, seed=1):
    """Start a game and play it out. Return the winner's name."""
    assert host.ask("start", after=host.table["game"]) is None
    for client in others:
        client.settle()
    play_to_the_end([host, *others], random.Random(seed))
    host.settle()
    winner = host.table["seats"][host.view["winner"]]
    return next(member["name"] for member in host.table["members"] if member["id"] == winner)
