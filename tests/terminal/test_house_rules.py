"""How the terminal offers the moves that house rules add, and tells why a widow is new."""

import json

import pytest

from harness.games import NAMES, game_with
from thirtyone import IllegalMove, Rules
from thirtyone.engine.cards import read_cards
from thirtyone.engine.events import Event, Happening
from thirtyone.storage import changes
from thirtyone.storage.changes import Change
from thirtyone.storage.store import Store
from thirtyone.table.table import TERMINAL, Table
from thirtyone.terminal import keywords
from thirtyone.words.events import describe_event
from thirtyone.words.phrases import Voice

HANDS = ["KS 9H 2C", "4C 6D 7S"]
WIDOW = Rules.preset("widow", opening="none", all_pass="new_widow", knock_after_move=True, low_widow="replace")


def new_widow(cards, after):
    """Return the sentence for a new widow that follows an event of the kind `after`."""
    event = Event(Happening.NEW_WIDOW, laid=read_cards(cards))
    return str(describe_event(event, Voice(WIDOW, NAMES), Event(after)))


@pytest.fixture
def resume(command, data_folder):
    """Return a function that resumes a game at one keyboard, and returns the output."""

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
    assert "1k" not in turn + last_turn
    assert "1k" in discard and "[1-4] discard" in discard
    assert "[p]" in last_turn and "[k]" not in last_turn


def test_a_knock_after_a_move_is_refused_where_the_rule_is_off(resume):
    game = game_with(Rules(), HANDS, "8H", moves=["take"])
    shown = resume(game, "\n1k\n")
    with pytest.raises(IllegalMove) as refusal:
        game.play("discard KS knock")
    assert "1k" not in shown and str(refusal.value) in " ".join(shown.split())


@pytest.mark.parametrize("keyword", [keywords.STAND, keywords.SWAP_ALL_AND_STAND])
def test_the_menu_names_the_ways_to_stand_and_its_words_can_be_typed(resume, keyword):
    game = game_with(Rules.preset("eenendertigen", opening="none"), ["KS 9H 7C", "8C 9D 7S"], "QH 8S 7D")
    turn, last_turn = resume(game, f"\n{keyword.label!s}\n\n").split(" >")[:2]
    assert f"[{keyword.key}] {keyword.label!s}" in turn and "[k]" not in turn
    assert "STANDS" in last_turn and str(keywords.SWAP_ALL_AND_STAND.label) not in last_turn.partition("STANDS")[2]


def test_whoever_made_a_widow_low_is_told_so_at_their_next_turn(resume):
    game = game_with(WIDOW, HANDS, "7C 8C AS", moves=["swap 9H AS", "pass"])
    shown, widow = resume(game, "\n"), game.view(0).widow
    assert new_widow(widow, Happening.SWAP) in shown.partition("Ann ·")[2]
    assert new_widow(widow, Happening.PASS) not in shown


def test_a_replay_gives_each_new_widow_its_cause(command, tmp_path):
    game = game_with(WIDOW, HANDS, "3D 4D AS", "7C 8C 9C QD JD 2S", ["pass", "pass", "swap all knock"])
    (tmp_path / "game.json").write_text(json.dumps(game.record()))
    told = [line.strip() for line in command("replay", tmp_path / "game.json").out.splitlines()]
    knock = describe_event(Event(Happening.KNOCK, 0), Voice(WIDOW, NAMES))
    at = told.index(new_widow("7C 8C 9C", Happening.PASS))
    assert (told[at + 1], told[at + 3]) == (new_widow("QD JD 2S", Happening.NEW_WIDOW), str(knock))
