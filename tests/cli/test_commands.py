import json

import pytest

from harness.games import record_with
from harness.phrases import figures
from thirtyone import Game, Rules

BOTS_ONLY = ("play", "bot:steady", "bot:greedy", "--seed", 1, "--set", "lives=2")


@pytest.mark.parametrize(
    "cards",
    [["AH", "TH", "3S"], ["ah,10h, 3s"], ["A♥ ♥10 3♠️"], ["ace of hearts", "Th", "3", "of", "spades"]],
)
def test_score_reads_cards_as_people_type_them(command, cards):
    assert figures(command("score", *cards).out) == "A♥ 10♥ 3♠ 21 A♥ 10♥"


def test_score_follows_the_rules(command):
    assert figures(command("score", "2h 3h ks").out) == "2♥ 3♥ K♠ 10 K♠"
    assert json.loads(command("score", "2h 3h ks", "--rules", "widow", "--json").out)["value"] == 5
    assert json.loads(command("score", "7h 7s 7d", "--set", "three_of_a_kind=30.5", "--json").out)["value"] == 30.5


def test_rules_go_to_a_file_and_back_but_never_over_one(command, tmp_path):
    file = tmp_path / "house.toml"
    command("rules", "--rules", "widow", "--set", "lives=5", "-o", file)
    assert str(file) in command("rules", "-o", file).err
    assert (
        json.loads(command("rules", "--rules", file, "--json").out)["rules"] == Rules.preset("widow", lives=5).to_dict()
    )


def test_an_exported_game_replays_as_it_was_told(command, tmp_path):
    file = tmp_path / "game.json"
    played = command(*BOTS_ONLY).out
    command("games", "export", 1, "-o", file)
    replayed = command("replay", file).out
    assert replayed[replayed.index("Round 1") :].split() == played[played.index("Round 1") :].split()
    game, summary = Game.from_record(json.loads(file.read_text())), json.loads(command("replay", file, "--json").out)
    assert (summary["winner"], len(summary["rounds"])) == (game.winner, len(game.results))


@pytest.mark.parametrize("steps", range(4))
def test_replay_of_a_record_that_stops_early(command, tmp_path, steps):
    record = record_with(Rules(), ["KS 9H 2C", "4C 6D 7S"], moves=["draw"])
    record |= {"log": record["log"][:steps], "players": ["\x1b[2J", "[red]"]}
    (tmp_path / "game.json").write_text(json.dumps(record))
    status, out, _ = command("replay", tmp_path / "game.json")
    assert status == 0 and "[red]" in out and "\x1b" not in out


def test_an_export_keeps_the_round_in_play_hidden(command):
    command("play", "--seed", 1)
    _, out, err = command("games", "export", 1)
    assert "deal" not in str(json.loads(out)["log"]) and "--whole" in err
    assert "deal" in str(json.loads(command("games", "export", 1, "--whole").out)["log"])


def test_listing_and_deleting(command):
    assert "thirtyone play" in command("games").out
    command(*BOTS_ONLY)
    command("play", "Ann", "Ben", "--rules", "widow")
    latest, first = command("games").out.splitlines()
    assert latest.endswith("Widow: Ann, Ben; unfinished") and first.endswith(" won")
    assert "7" in command("games", "delete", 1, 7).err
    assert len(command("games", "delete", 1, 1).out.splitlines()) == 1
    for words in (["--json"], ["list", "--json"], ["--json", "list"]):
        assert [game["id"] for game in json.loads(command("games", *words).out)] == [2]


def test_the_folder_may_be_given_before_or_after_the_command(command, tmp_path):
    command("play", "Ann", "--data", tmp_path)
    for words in (["--data", tmp_path], ["--data", tmp_path, "list"], ["list", "--data", tmp_path]):
        assert "Ann" in command("games", *words).out
    assert "thirtyone play" in command("games").out
