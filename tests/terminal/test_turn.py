import pytest

from harness.games import game_with
from harness.phrases import entry_id
from thirtyone import Rules
from thirtyone.language import ENGLISH, language_for, phrase_of
from thirtyone.terminal.turn import read_move

HANDS = ["KS 9H 2C", "4C 6D 7S"]
VIEWS = {
    "turn": game_with(Rules(), HANDS, "8H").view(0),
    "discard": game_with(Rules(), HANDS, "8H", "AS", ["draw"]).view(0),
    "opening": game_with(Rules.preset("widow"), HANDS, "3D TH QC").view(0),
    "widow": game_with(Rules.preset("widow", opening="none"), HANDS, "3D TH QC").view(0),
}


@pytest.mark.parametrize(
    ("view", "answers", "move"),
    [
        ("turn", ["d", "draw", "Ｄ"], "draw"),
        ("turn", ["t", "take", "take the 8♥"], "take"),
        ("discard", ["1", "ks", "discard the king of spades"], "discard KS"),
        ("discard", ["4", "♠A", "discard 4"], "discard AS"),
        ("discard", ["3", "2c"], "discard 2C"),
        ("opening", ["a", "swap all", "take the widow unseen"], "swap all"),
        ("opening", ["p", "keep"], "pass"),
        ("widow", ["35", "53", "3 5", "3-5", "2c 10h", "swap 2c for th", "th,2c"], "swap 2C TH"),
        ("discard", ["3k", "3 k", "3+k", "2c k", "discard 2c knock", "3, then knock"], "discard 2C knock"),
        ("discard", ["♠ k", "♠k"], "discard KS"),
        ("discard", ["♠k k", "ks knock"], "discard KS knock"),
        ("widow", ["35k", "3 5 K", "2c 10h k", "swap 2c for th and knock"], "swap 2C TH knock"),
        ("widow", ["ak", "a k", "swap all knock", "all and then knock"], "swap all knock"),
        ("widow", ["3d ♠ k"], "swap KS 3D"),
    ],
)
def test_ways_to_type_a_move(view, answers, move):
    assert {read_move(answer, VIEWS[view], ENGLISH) for answer in answers} == {move}
    assert {read_move(answer, VIEWS[view], language_for("de")) for answer in answers} == {move}


@pytest.mark.parametrize(
    ("view", "answers", "move"),
    [
        ("turn", ["ziehen"], "draw"),
        ("turn", ["nehmen", "♥8 nehmen", "nimm die Herz Acht"], "take"),
        ("turn", ["KLOPFEN"], "knock"),
        ("discard", ["♠K ablegen", "Pik König", "1 abwerfen"], "discard KS"),
        ("opening", ["behalten", "schieben"], "pass"),
        ("widow", ["♣2 gegen ♣D tauschen", "tausche Kreuz Zwei für die Kreuzdame"], "swap 2C QC"),
        ("widow", ["alle tauschen"], "swap all"),
        ("widow", ["alle tauschen und klopfen", "a klopfen"], "swap all knock"),
        ("discard", ["♠K ablegen, dann klopfen", "Pik König klopf"], "discard KS knock"),
    ],
)
def test_ways_to_type_a_move_in_german(view, answers, move):
    assert {read_move(answer, VIEWS[view], language_for("de")) for answer in answers} == {move}


MISTAKES = {
    "no move": [("turn", "x"), ("turn", "take 9s"), ("discard", "5k"), ("discard", "5")],
    "a knock after no exchange": [("turn", "tk"), ("widow", "pass and knock")],
    "two discards": [("discard", "♠AK"), ("discard", "12")],
    "a Cyrillic letter": [("discard", "2с")],
    "a discard of no card": [("discard", "discard")],
    "not two cards to swap": [("widow", "1"), ("widow", "1245")],
}


def message_for(view, answer):
    with pytest.raises(ValueError) as error:
        read_move(answer, VIEWS[view], ENGLISH)
    return entry_id(phrase_of(error.value))


def test_each_kind_of_mistake_has_its_own_message():
    messages = [{message_for(*case) for case in cases} for cases in MISTAKES.values()]
    assert all(len(each) == 1 for each in messages)
    assert len(set.union(*messages)) == len(MISTAKES)
