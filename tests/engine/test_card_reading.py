"""Reading hands as people write them, in any shipped language."""

import json
import random
import re
import subprocess
import sys

import pytest

from thirtyone import Move, score
from thirtyone.engine.cards import CARDS, read_cards
from thirtyone.language.card_names import face, face_in_letters
from thirtyone.language.language import codes, language_for

ENGLISH, GERMAN = language_for("en"), language_for("de")


@pytest.mark.parametrize(
    "typed",
    [
        '["AH","KH","7S"]',
        "('AH', 'KH', '7S')",
        json.dumps(["A♥", "K♥", "7♠"], indent=1),
        "[A♥ K♥] 7♠",
        "AH/KH/7S",
        "AH - KH - 7S.",
        "„AH“ | “KH” + «7S»",
        "🂱 🂾 🂧",
        "🂱🂾🂧",
        "♥AK ♠7",
        "♥AK♠7",
        "♥ A K ♠ 7",
        "♥AK 7♠",
        "H: AK, S: 7",
        "♥AK ♦- ♠7 ♣-",
        "♥ A K ♦ — ♠ 7",
        "ACE OF HEARTS, KİNG OF HEARTS, 7s",
        "ace of hearts, kıng of hearts, séven of spades",
        "［ＡＨ，ＫＨ，７Ｓ］",
        "the ace of hearts, the king of hearts and the seven of leaves",
        "Herz Ass, Herz König, Pik 7",
        "Herz As Herz Koenig Pik Sieben",
        "Herz-Aß HERZ-KÖNIG PIK-7",
        "Herzass, Herzko\u0308nig und Piksieben",
        "Herz Ass, König und Pik 7",
        "Herz Daus, Rot König, Grün 7",
        "Herz Sau KH Laub 7",
        "A-K of hearts, 7 of spades",
        "ace and king of hearts and the seven of spades",
        "AK♥ 7♠",
        "AK♥7♠",
        "A K ♥ 7 ♠",
    ],
)
@pytest.mark.parametrize("language", [None, GERMAN])
def test_ways_to_write_one_hand(typed, language):
    assert read_cards(typed, language) == ("AH", "KH", "7S")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("Eichel Ober, Schellen Unter, Blatt 10", "QC JD TS"),
        ("ober of acorns, unter of bells", "QC JD"),
        ("Kreuz Bube, Karo Sieben, Herzdame", "JC 7D QH"),
        ("K-Q-7 of hearts", "KH QH 7H"),
        ("K Q 7 of hearts", "KH QH 7H"),
        ("K–Q–10♥", "KH QH TH"),
        ("KQ7h", "KH QH 7H"),
        ("A, K, Q, 2 of clubs", "AC KC QC 2C"),
        ("king, queen and seven of hearts", "KH QH 7H"),
        ("7.AK..", "7S AH KH"),
        ("♠1098", "TS 9S 8S"),
        ("🂻🂽🃊🃑", "JH QH TD AC"),
    ],
)
def test_other_hands(typed, cards):
    assert read_cards(typed) == tuple(cards.split())


@pytest.mark.parametrize(
    ("typed", "cards"),
    [("♠D ♠K ♦9", "QS KS 9D"), ("B♥ D♦ AS", "JH QD AS"), ("♥BD9", "JH QH 9H"), ("HB D9 AS", "JH 9D AS")],
)
def test_letters_follow_the_language(typed, cards):
    assert read_cards(typed, GERMAN) == tuple(cards.split())
    with pytest.raises(ValueError, match=r"--lang de.*A, K, Q or J"):
        read_cards(typed, ENGLISH)
    with pytest.raises(ValueError, match=r"\(de\)"):
        score(typed)


@pytest.mark.parametrize(
    ("code", "typed", "cards"),
    [
        ("nl", "harten aas, klaveren heer, ruiten boer", "AH KC JD"),
        ("de", "K-D-7 Herz", "KH QH 7H"),
        ("fr", "R-D-7 de cœur", "KH QH 7H"),
        ("fr", "roi, dame et sept de cœur", "KH QH 7H"),
        ("es", "as, rey y siete de corazones", "AH KH 7H"),
        ("es", "as y rey de picas", "AS KS"),
        ("fr", "as et roi de cœur, 7 de pique", "AH KH 7S"),
        ("de", "AS 7 Herz", "AS 7H"),
        ("de", "KD 7 Herz", "KD 7H"),
        ("nl", "♠AHV", "AS KS QS"),
        ("nl", "K7 RA HV", "7C AD QH"),
        ("nl", "harten-H harten-V ruiten-10", "KH QH TD"),
        ("fr", "l'as de pique, dame de cœur et valet de trèfle", "AS QH JC"),
        ("fr", "RC DC VC", "KH QH JH"),
        ("fr", "RT VK 7P", "KC JD 7S"),
        ("es", "as de picas, rey de corazones y sota de tréboles", "AS KH JC"),
        ("es", "AP KC 7T", "AS KH 7C"),
    ],
)
def test_each_languages_own_names_and_letters(code, typed, cards):
    assert read_cards(typed, language_for(code)) == tuple(cards.split())


def test_the_python_api_and_moves_read_names_but_write_english():
    assert score("Herz Ass, Herz 10, Kreuz Bube").value == 21
    assert Move("DİSCARD Pik Dame") == "discard QS"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7сTc9h", "'с' is a Cyrillic letter"),
        ("7h Κs", "'Κ' is a Greek letter"),
        ("🂱 🂼", "'🂼' is a knight"),
        ("🃏", "is a joker"),
        ("🂠", "is the back of a card"),
        ("🃡", "is a tarot card"),
        ("K Q 7♥", "'k'"),
        ("AHK7S", "'ahk7s'"),
        ("AH K 7S", "'k'"),
        ("AH, queen of wands, 7S", "'queen of wands'"),
        ("Grün König, Herz Könik", "'könik'"),
        ("Herz Ass, Pik Elf", "'pik elf'"),
        ('["AH","KX"]', "'kx'"),
    ],
)
def test_an_error_names_the_cause(typed, message):
    with pytest.raises(ValueError, match=message):
        read_cards(typed)


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize("write", [face, face_in_letters])
def test_what_is_printed_can_be_typed_back(code, write):
    rng, language = random.Random(1), language_for(code)
    for _ in range(500):
        hand = tuple(rng.sample(CARDS, rng.randint(1, 4)))
        assert read_cards(rng.choice([" ", ", "]).join(write(card, language) for card in hand), language) == hand


@pytest.mark.parametrize("code", codes())
def test_any_hand_reads_as_holdings(code):
    rng, language = random.Random(2), language_for(code)
    for _ in range(500):
        hand, space, void = rng.sample(CARDS, rng.randint(1, 6)), rng.choice(["", " "]), rng.choice(["", "-"])
        held = {suit: [card.face[:-1] for card in hand if card.face[-1] == suit] for suit in "♠♥♦♣"}
        typed = " ".join(space.join([suit, *(ranks or [void])]) for suit, ranks in held.items() if ranks or void)
        assert sorted(read_cards(typed, language)) == sorted(hand), typed


@pytest.mark.parametrize("code", codes())
def test_english_letters_mean_the_same_in_every_language_however_they_are_run_together(code):
    rng, language = random.Random(3), language_for(code)
    for _ in range(1000):
        hand, typed = tuple(rng.sample(CARDS, 3)), ""
        for card in hand:
            parts = [rng.choice([card[0], card.face[:-1]]), rng.choice([card.suit, card.face[-1]])]
            rng.shuffle(parts)
            typed += rng.choice(["", " "]).join(parts) + rng.choice(["", " ", ","])
        assert read_cards(typed, language) == hand, typed


def test_english_cards_load_no_catalogue():
    program = (
        "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]));"
        "import thirtyone; print(thirtyone.score(sys.argv[1]).value)"
    )
    for typed, loads in (("ace of hearts, ♥K7", False), ("Herz Ass, ♥K7", True)):
        opened = subprocess.run([sys.executable, "-c", program, typed], capture_output=True, text=True).stdout
        assert opened.split()[-1] == "28"
        assert bool(re.search(r"\.mo$", opened, re.MULTILINE)) is loads
