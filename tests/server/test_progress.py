"""A player's own page: their games, skill and practice."""

import random

from harness.clients import SHORT, play_to_the_end, record_of
from harness.databases import run_sql
from harness.devices import Device, family, play_a_game
from thirtyone import Game


def test_finished_games_are_listed_and_counted_by_form_and_opponents(server):
    device = Device(server)
    played = [
        device.play_bots(bots=["beginner", "steady"]),
        device.play_bots(rules=SHORT | {"preset": "widow"}, bots=["beginner"]),
    ]
    device.new_table(bots=["steady"], start=True)
    games, won = device.games, [client.view["winner"] == 0 for client in played]
    assert [(game["form"], game["others"]) for game in games] == [("Widow", ["Bo"]), ("Draw", ["Bo", "Cy"])]
    assert [game["place"] == 1 for game in reversed(games)] == won
    progress = device.ask("progress")
    assert (progress["games"], progress["wins"], progress["unjudged"]) == (2, sum(won), 2)
    assert [tuple(each.values()) for each in progress["by_form"]] == [
        ("Draw", 1, won[0], 0.3),
        ("Widow", 1, won[1], 0.5),
    ]
    assert [(each["label"], each["wins"]) for each in progress["by_opponents"]] == [
        ("Beginner", won[1]),
        ("Steady", won[0]),
    ]


def test_a_guests_games_count_toward_nobody(server):
    (phone, other), (ann, ben) = family(server, "Ann", "Ben")
    assert ann.ask("lend", on=True) is None
    play_a_game(ann, ben)
    assert ann.ask("lend", on=False) is None
    play_a_game(ann, ben)
    assert ([game["game"] for game in phone.games], len(other.games)) == ([2], 2)


def test_games_with_hints_are_marked_and_left_out_of_the_skill(server):
    device = Device(server)
    for seed in range(4):
        device.play_bots(seed=seed)
    helped = device.new_table(rules=SHORT, bots=["steady"], start=True)
    helped.wait_for(lambda: helped.to_move)
    assert helped.ask("hint") is None
    play_to_the_end([helped], random.Random(1))
    assert [game["hinted"] for game in device.games] == [True, False, False, False, False]
    progress = device.judged()
    assert (progress["skill"], progress["verdict"]) == ([], ["Finish one more game without hints to see your level."])
    play_a_game(helped)
    progress = device.judged()
    assert [point["games"] for point in progress["skill"]] == [5]
    assert [level["label"] for level in progress["levels"]] == ["Beginner", "Steady", "Expert"]


def test_a_mistake_comes_back_until_it_is_right_and_only_to_its_player(server):
    device, other = Device(server), Device(server)
    other.new_table()
    for seed in range(4):
        device.play_bots(seed=seed)
    count, first = device.judged()["to_practise"], device.ask("practice")
    assert count == first["left"] > 1
    other.ask("practised", id=first["exercise"]["id"], right=True)
    assert (device.ask("practice"), other.ask("practice")) == (first, {"exercise": None, "left": 0})
    device.ask("practised", id=first["exercise"]["id"], right=False)
    seen = []
    while exercise := device.ask("practice")["exercise"]:
        seen.append(exercise["id"])
        device.ask("practised", id=exercise["id"], right=True)
    assert (len(set(seen)), seen[-1]) == (count, first["exercise"]["id"])


def test_a_damaged_game_does_not_keep_the_coach_from_the_others(server):
    device = Device(server)
    bad = device.play_bots()
    device.play_bots()
    run_sql(server.folder, "UPDATE steps SET step = 'nonsense' WHERE table_id = ? AND position = 2", bad.table_id)
    assert device.judged()["games"] == 2


def test_a_replay_has_every_turn_of_a_finished_game_and_nothing_of_one_in_play(server):
    device = Device(server)
    client = device.play_bots(rules={"lives": 2, "lap_limit": 3})
    path, game = f"/api/tables/{client.table_id}/games", Game.from_record(record_of(client)[1])
    rounds = [device.http(f"{path}/1/rounds/{result.number}")[1] for result in game.results]
    for shown, result in zip(rounds, game.results, strict=True):
        assert shown["moments"][-1]["hands"] == [list(hand) for hand in result.hands] == shown["result"]["hands"]
        assert "dealt" in shown["moments"][0]["text"]
    turns = [step for step in game.record()["log"] if step.split()[0] in ("discard", "knock", "pass")]
    assert sum(moment["seat"] is not None for shown in rounds for moment in shown["moments"]) == len(turns)
    assert "no round" in device.http(f"{path}/1/rounds/{len(rounds) + 1}")[1]["message"]
    assert client.ask("start", after=1) is None
    assert device.http(f"{path}/2/rounds/1")[0] == 404
