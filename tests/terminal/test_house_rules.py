"""How the terminal offers a knock after a move, and tells why a widow is new."""

import json

import pytest

from harness.games import game_with
from thirtyone import Rules
from thirtyone.storage import changes
from thirtyone.storage.changes import Change
from thirtyone.storage.store import Store
from thirtyone.table.table import TERMINAL, Table

HANDS = ["KS 9H 2C", "4C 6D 7S"]
WIDOW = Rules.preset("widow", opening="none", all_pass="new_widow", knock_after_move=True, low_widow="replace")
LOW = "The widow was a 7, an 8 and a 9, so there is a new one"
PASSED = "Everyone passed, so there is a new widow"


@pytest.fixture
def resume(command, data_folder):
    """Give a function that goes on with a game at one keyboard, and gives what is shown."""

    def resume(game, typed):
        table = Table.new(TERMINAL, game.rules).add_person("Ann").add_person("Bo")
        with Store(data_folder) as store:
            store.write(
                changes.save, [Change(None, table.with_roster(game_number=1, seats=(0, 1))._replace(game=game))]
            )
        return command("play", "--resume", typed=typed).out

    return resume


def test_a_discard_ends_with_a_knock(resume):
    shown = resume(game_with(Rules(knock_after_move=True), HANDS, "8H"), "\nt\n1k\n\n")
    turn, discard, last_turn = shown.split(" >")[:3]
    assert "add k" not in turn + last_turn
    assert "add k, as in 1k" in discard and "[1-4] discard" in discard
    assert "Ann has knocked: this is your last turn" in last_turn


def test_a_knock_after_a_move_is_refused_where_the_rule_is_off(resume):
    shown = resume(game_with(Rules(), HANDS, "8H"), "\nt\n1k\n")
    assert "add k" not in shown and "a knock is a turn of its own" in shown


def test_whoever_made_a_widow_low_is_told_so_at_their_next_turn(resume):
    shown = resume(game_with(WIDOW, HANDS, "7C 8C AS", moves=["swap 9H AS", "pass"]), "\n")
    assert LOW in shown.partition("Ann · round 1")[2] and PASSED not in shown


def test_a_replay_gives_each_new_widow_its_cause(command, tmp_path):
    game = game_with(WIDOW, HANDS, "3D 4D AS", "7C 8C 9C QD JD 2S", ["pass", "pass", "swap all knock"])
    (tmp_path / "game.json").write_text(json.dumps(game.record()))
    told = [line.strip() for line in command("replay", tmp_path / "game.json").out.splitlines()]
    at = told.index(f"{PASSED}: 7♣ 8♣ 9♣.")
    assert (told[at + 1], told[at + 3]) == (f"{LOW}: Q♦ J♦ 2♠.", "Ann knocked!")
