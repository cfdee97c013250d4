"""A player's achievements, through the server."""

from harness.clients import record_of
from harness.databases import run_sql
from harness.devices import Device, family, play_a_game
from thirtyone import Game


def test_a_game_on_the_ladder_earns_its_stars_on_every_device_of_its_player_alone(server):
    device = Device(server)
    client = device.play_bots(rules={"preset": "widow"}, bots=["pip"])
    game = Game.from_record(record_of(client)[1])
    found = device.linked().ask("achievements", table=client.table_id, game=1)
    kitchen = found["ladder"][0]
    wanted = [game.winner == 0, max(result.scores[0].value for result in game.results) >= 25]
    assert (found["games"], found["evenings"], found["wins"], kitchen["latest"]) == (1, 1, wanted[0], True)
    assert [star["earned"] for star in kitchen["stars"][:2]] == wanted
    assert not Device(server).ask("achievements", table=client.table_id, game=1)["ladder"][0]["latest"]


def test_games_stored_without_deeds_count_the_same_and_are_in_the_download(server):
    device = Device(server)
    for seed in range(3):
        device.play_bots(seed=seed)
    found, query = device.ask("achievements"), "SELECT deeds FROM seats WHERE player NOTNULL ORDER BY ended"
    stored = run_sql(server.folder, query + " DESC LIMIT 3")
    for room in device.games:
        run_sql(server.folder, f"UPDATE seats SET deeds = NULL WHERE room = '{room['table']}'")
    download = device.http("/api/me/data")[1]
    assert run_sql(server.folder, query + " DESC LIMIT 3") == stored
    assert download["achievements"] == found
    assert [game["deeds"]["rounds"] > 0 for game in download["games"]] == [True] * 3


def test_a_guests_game_earns_nothing_and_an_erasure_takes_all(server):
    (phone, other), (ann, ben) = family(server, "Ann", "Ben")
    assert ann.ask("lend", on=True) is None
    play_a_game(ann, ben)
    assert [each.ask("achievements")["games"] for each in (phone, other)] == [0, 1]
    for each in (phone, other):
        each.ask("erase")
    assert other.ask("achievements")["games"] == 0
    assert run_sql(server.folder, f"SELECT deeds FROM seats WHERE room = '{ann.table_id}' AND deeds NOTNULL") == []
