"""A tournament's results last through a kill of the server at any moment."""

import json
import random
import secrets
import time

from harness.clients import Reader
from harness.evenings import CLUB
from harness.servers import Server

KILLS = 4


def made(client, change):
    client.send(**change)
    frame = client.until(lambda frame: frame.get("made") == change["id"] or frame["type"] == "refused")
    assert frame["type"] == "evening", frame
    return frame


def test_a_result_is_stored_exactly_once_whenever_the_server_is_killed(tmp_path):
    rng, secret, entered = random.Random(1), secrets.token_hex(16), {}
    with Server(tmp_path / "data") as server:
        path = "evenings/" + json.loads(server.http("/api/call", {"type": "new_evening", "secret": secret})[2])["id"]
        client = Reader(server, path, secret)
        made(client, {"type": "enter", "id": "names", "position": 0, "names": CLUB[:20]})
        made(client, {"type": "draw", "id": "draw", "position": 1})
        for kill in range(KILLS):
            table, places = kill % 5, rng.sample(range(1, 5), 4)
            change = {"type": "result", "id": f"result{kill}", "position": 2 + kill}
            change |= {"stage": 0, "table": table, "places": places}
            client.send(**change)
            time.sleep(rng.uniform(0, 0.004))
            server.kill()
            server.start()
            client, entered[table] = Reader(server, path, secret), places
            frame = made(client, change)
            assert frame["position"] == 3 + kill
            assert {at: frame["stages"][0]["tables"][at]["places"] for at in entered} == entered
