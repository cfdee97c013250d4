"""Reading cards and moves."""

import pytest

from thirtyone import Card, Move
from thirtyone.engine.card_reading import NotACard
from thirtyone.engine.cards import CARDS, read_cards
from thirtyone.engine.steps import read_step

RANK_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@pytest.mark.parametrize(
    "text",
    ["TH", "th", "Th", "10h", "10H", "10♥", "♥10", "♥T", "10♡", "10♥\ufe0f", "❤\ufe0f10", "１０Ｈ", " 10 h "],
)
def test_ways_to_write_a_card(text):
    assert Card(text) is Card("TH")


def test_every_card_reads_from_its_text_its_face_and_its_name():
    for card in CARDS:
        suit = SUIT_NAMES[card.suit]
        name = f"{RANK_NAMES[card.rank - 2]} of {suit}"
        for text in (str(card), card.lower(), card.face, name, name.title(), f"{card.face[:-1]} of {suit}"):
            assert Card(text) is card


@pytest.mark.parametrize(
    "cards",
    [
        "AH 3S TD",
        "ah,3s,10d",
        "A♥, 3♠, 10♦",
        "♥A ♠3 ♦10",
        "A♥\ufe0f 3♠\ufe0f 10♦\ufe0f",
        "AH3S10D",
        "ace of hearts, 3 of spades and ten of diamonds",
        ["AH", "3s", "10♦"],
        ["AH,", "3s,", "td"],
        ["ace of hearts", "3 of spades", "TD"],
        ["ace", "of", "hearts", "3", "of", "spades", "TD"],
    ],
)
def test_ways_to_write_a_hand(cards):
    assert read_cards(cards) == ("AH", "3S", "TD")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1H", "'1h'"),
        ("11H", "'11h'"),
        ("AH KX", "'kx'"),
        ("A", "'a'"),
        ("joker", "'joker'"),
        ("", "''"),
        ("AH KH", "'AH KH'"),
        (7, "7"),
        (None, "None"),
        pytest.param("AH " * 1000, "2000", id="long"),
    ],
)
def test_what_is_no_card_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        Card(text)


def test_an_error_repeats_no_control_character():
    with pytest.raises(NotACard) as error:
        read_cards("\x1b[2J\x07")
    assert str(error.value).isprintable()


def test_cards_sort_by_rank_then_suit():
    assert sorted(read_cards("AC TS 2H KD 9C TC")) == ["2H", "9C", "TC", "TS", "KD", "AC"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" Knock ", "knock"),
        ("SWAP  ALL", "swap all"),
        ("discard 10♥", "discard TH"),
        ("discard queen of clubs", "discard QC"),
        ("swap 2c for kh", "swap 2C KH"),
        ("cut 5h ks", "cut 5H KS"),
    ],
)
def test_a_step_is_written_one_way(typed, written):
    assert str(read_step(typed)) == written
    assert read_step(written) == read_step(typed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("knok", "'knok'.*knock"),
        ("", "draw.*swap all"),
        ("take 8H", "take"),
        ("discard", "2C"),
        ("swap 2C", "swap"),
        ("swap 2C 3C KH QH", "swap"),
        ("cut 5H KS", "cut"),
        (3, "3"),
    ],
)
def test_what_is_no_move_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        Move(text)


def test_cards_and_moves_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card("2C").points = 11
    with pytest.raises(AttributeError):
        Move("discard 2C").give = Card("3C")
