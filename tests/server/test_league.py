"""The standings of tables and of score sheets, by season."""

import csv
import io
import json
from collections import Counter

import pytest

from harness.clients import new_sheet
from harness.devices import Device, family, play_a_game

DUEL = {"players": ["Ann", "Bo"], "rules": {"lives": 1, "on_the_bus": False}}


def league_at(server, path, query=""):
    return json.loads(server.http(f"/api/{path}/league{query}")[2])


def rows_of(league, *fields):
    return {row["name"]: tuple(row[field] for field in fields) for row in league["standings"]}


def test_a_tables_league_has_those_who_sat_out_left_or_changed_their_name(server):
    _, (ann, ben, cleo) = family(server, "Ann", "Ben", "Cleo")
    winners = [play_a_game(ann, ben, cleo, seed=seed) for seed in range(2)]
    assert ben.ask("sit", seated=False) is None
    winners.append(play_a_game(ann, cleo))
    assert (cleo.ask("leave"), ann.ask("join", name="Anna")) == (None, None)
    winners = [name.replace("Ann", "Anna") for name in winners]
    league, wins = league_at(server, f"tables/{ann.table_id}"), Counter(winners)
    assert rows_of(league, "games", "wins", "present") == {
        "Anna": (3, wins["Anna"], True),
        "Ben": (2, wins["Ben"], True),
        "Cleo": (3, wins["Cleo"], False),
    }
    assert league["standings"][0]["wins"] == max(wins.values())
    assert [game["names"][0] for game in reversed(league["games"])] == winners
    assert league["games"][0]["ended"] > league["games"][-1]["ended"]


def test_the_host_starts_a_season_once_and_the_last_one_is_kept(server):
    _, (ann, ben) = family(server, "Ann", "Ben")
    assert ann.ask("season", after=1)["code"] == "illegal"
    play_a_game(ann, ben)
    path = f"tables/{ann.table_id}"
    first = league_at(server, path)
    assert ben.ask("season", after=1)["code"] == "host_only"
    assert [ann.ask("season", after=1) for _ in range(2)] == [None, None]
    assert (ann.table["season"], [member["wins"] for member in ann.table["members"]]) == (2, [0, 0])
    assert rows_of(league_at(server, path), "games", "average") == {"Ann": (0, None), "Ben": (0, None)}
    play_a_game(ann, ben)
    assert [game["game"] for game in league_at(server, path)["games"]] == [2]
    assert league_at(server, path, "?season=1") == first | {"seasons": 2}
    for query in ("?season=3", "?season=0", "?season=x"):
        assert league_at(server, path, query)["code"] == "no_record"
    assert league_at(server, "tables/nowhere")["code"] == "no_table"


def test_a_sheets_league_follows_its_undos_and_is_open_to_the_scoreboard(server):
    keeper = new_sheet(server)
    assert keeper.change("game", setup=DUEL) is None
    assert keeper.change("round", outcome={"losers": [0]}) is None
    first = league_at(server, keeper.table_id)
    assert rows_of(first, "wins", "average") == {"Bo": (1, 1), "Ann": (0, 2)}
    assert (keeper.change("game", setup=DUEL), keeper.change("back")) == (None, None)
    assert league_at(server, f"boards/{keeper.sheet['board']}") == first
    assert keeper.change("undo") is None
    assert league_at(server, keeper.table_id)["games"] == []


def test_a_sheet_holds_a_hundred_games_in_each_season(server):
    keeper = new_sheet(server)
    for _ in range(100):
        assert (keeper.change("game", setup=DUEL), keeper.change("round")) == (None, None)
    assert "season" in keeper.change("game", setup=DUEL)["message"]
    assert (keeper.change("season"), keeper.change("round", outcome={"losers": [0]})) == (None, None)
    assert (keeper.sheet["season"], keeper.sheet["game"], keeper.change("back")["code"]) == (2, 1, "illegal")
    assert rows_of(league_at(server, keeper.table_id), "wins") == {"Bo": (1,), "Ann": (0,)}
    assert rows_of(league_at(server, keeper.table_id, "?season=1"), "wins") == {"Ann": (100,), "Bo": (0,)}


def test_csv_keeps_a_name_that_looks_like_a_formula_as_text(server):
    keeper = new_sheet(server)
    assert keeper.change("game", setup=DUEL | {"players": ["=1+1", 'Zoë, "Z"']}) is None
    assert keeper.change("round") is None

    def table(query, delimiter=","):
        _, headers, body = server.http(f"/api/{keeper.table_id}/league?{query}")
        assert headers["content-disposition"].startswith("attachment")
        return list(csv.reader(io.StringIO(body.decode("utf-8-sig")), delimiter=delimiter))

    assert table("csv=standings")[1:] == [["1", "'=1+1", "1", "1", "1.0"], ["1", 'Zoë, "Z"', "1", "0", "2.0"]]
    assert [row[3:] for row in table("csv=games&lang=de", ";")] == [
        ["Name", "Platz"],
        ["'=1+1", "1"],
        ['Zoë, "Z"', "2"],
    ]
    assert league_at(server, keeper.table_id, "?csv=all")["code"] == "bad_message"


def test_whoever_takes_the_name_of_someone_who_left_has_none_of_their_games(server):
    _, (ann, ben) = family(server, "Ann", "Ben")
    name = play_a_game(ann, ben)
    winner, other = (ann, ben) if name == "Ann" else (ben, ann)
    assert winner.ask("leave") is None
    namesake = other.guest(name)
    rows = league_at(server, f"tables/{ann.table_id}")["standings"]
    assert [(row["wins"], row["present"]) for row in rows if row["name"] == name] == [(1, False), (0, True)]
    assert [each["wins"] for each in namesake.table["members"] if each["name"] == name] == [1, 0]


@pytest.mark.parametrize(("level", "games"), [("beginner", [1]), ("expert", [1, 0])])
def test_a_bot_has_the_games_of_an_earlier_one_only_if_their_level_is_the_same(server, level, games):
    ann = Device(server).play_bots(bots=["beginner"])
    assert ann.ask("remove", member=1) is ann.ask("add_bot", level=level) is None
    rows = league_at(server, f"tables/{ann.table_id}")["standings"]
    assert [row["games"] for row in rows if row["name"] == "Bo"] == games


def test_a_game_that_everyone_left_is_nobodys_win(server):
    devices, (ann, ben, cy) = family(server, "Ann", "Ben", "Cy")
    assert cy.ask("sit", seated=False) is ann.ask("start", after=0) is ann.ask("leave") is ben.ask("leave") is None
    cy.wait_for(lambda: cy.table["result"])
    league = league_at(server, f"tables/{ann.table_id}")
    assert (set(rows_of(league, "games", "wins").values()), league["games"][0]["absent"]) == ({(0, 0)}, [True, True])
    assert [device.ask("progress")["games"] for device in devices] == [0, 0, 0]
    assert [member["wins"] for member in cy.table["members"]] == [0, 0, 0]
