"""Tables in the states that tests start from."""

import json
import time

SEEDED = """
from thirtyone.table.table import Table
Table.new = classmethod(lambda cls, kind, rules, new=Table.new: new(kind, rules, 987654321))
"""
SHORT = {"lives": 1, "lap_limit": 2}
HELLO = {"type": "hello", "protocol": 1, "secret": "s" * 22}


def settle(*clients):
    for client in clients:
        client.settle()


def two_playing(server, **wish):
    """Ann, the host, and Ben, at the start of a game."""
    ann = server.new_table(**wish)
    ben = ann.guest("Ben")
    assert ann.ask("start", after=0) is None
    ben.settle()
    return ann, ben


def in_turn(*clients):
    """The clients, with the one who is to move first."""
    settle(*clients)
    return sorted(clients, key=lambda client: not client.to_move)


def finish_round(*clients):
    """A knock, and passes. Nobody says that they have read the showdown."""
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
    """For what the server does not announce."""
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")
