"""What the characters remember of a player."""

import random

from harness.clients import play_to_the_end
from harness.devices import Device


def test_they_remember_who_won_how_many_of_the_players_own_games(server):
    ann, expected = Device(server), {"pip": [0, 0], "nora": [0, 0]}
    for seed in range(3):
        client = ann.play_bots(seed=seed, bots=["pip", "nora", "beginner"])
        client.settle()
        own, *places = client.table["result"]["places"]
        for score, place in zip(expected.values(), places, strict=False):
            score[0] += own == 1
            score[1] += place == 1
    members = [(member["bot"], member["character"]) for member in client.table["members"]]
    assert members == [(None, None), ("beginner", "pip"), ("steady", "nora"), ("beginner", None)]
    assert {game["against"] for game in ann.http("/api/me/data")[1]["games"]} == {"steady"}

    assert client.ask("lend", on=True) is client.ask("start", after=1) is None
    play_to_the_end([client], random.Random(1))
    scores = {each: {"own": own, "theirs": theirs} for each, (own, theirs) in expected.items() if own or theirs}
    assert ann.ask("rivals")["characters"] == scores
    assert Device(server).ask("rivals")["characters"] == {}
    ann.ask("erase")
    assert ann.ask("rivals")["characters"] == {}
