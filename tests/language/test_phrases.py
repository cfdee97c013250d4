import pickle

import pytest

from thirtyone import Card, Game, IllegalMove, Rules
from thirtyone.language import AllOf, OneOf, Percent, Spelled, language_for, phrase_of, say, tr, trn
from thirtyone.words.phrases import lives

GERMAN = language_for("de")


@pytest.mark.parametrize(
    ("wanted", "code"),
    [("de", "de"), (" DE-at ", "de"), ("de_CH.UTF-8@euro", "de"), ("den", "en"), ("../de", "en"), (None, "en")],
)
def test_the_nearest_language_is_found(wanted, code):
    assert language_for(wanted).code == code


@pytest.mark.parametrize(
    ("value", "english", "german"),
    [
        (AllOf(["Ann"]), "Ann", "Ann"),
        (AllOf(["Ann", "Bo", "Cy"]), "Ann, Bo and Cy", "Ann, Bo und Cy"),
        (OneOf([Card("QH"), Card("TS")]), "Q♥ or 10♠", "♥D oder ♠10"),
        (Percent(0.0125, 2), "1.25%", "1,25\u00a0%"),
        (Spelled(5), "five", "fünf"),
        (Spelled(12), "12", "12"),
        (30.5, "30½", "30½"),
        (30.0, "30", "30"),
        (lives(Rules.preset("widow"), 1), "one life", "ein Leben"),
        (lives(Rules.preset("widow"), 2), "two lives", "zwei Leben"),
    ],
)
def test_values_follow_the_language(value, english, german):
    assert [say(value, language_for(code)) for code in ("en", "de", "en")] == [english, german, english]


def test_a_number_gets_a_capital_only_at_the_start_of_a_sentence():
    assert str(trn("One is in.", "{count} are in.", 3).given(count=Spelled(3))) == "Three are in."
    assert str(tr("You pay {lives}.", lives=lives(Rules(), 2))) == "You pay two tokens."


def test_a_name_stays_text():
    assert str(tr("{name} took the {taken}.", name="{taken}", taken=Card("QH"))) == "{taken} took the Q♥."


def test_a_reader_who_draws_cards_gets_them_marked():
    assert say(Card("QH"), language_for("de", "german")) == "\ufff9QH\ufffb"


def test_a_phrase_cannot_be_glued_into_other_text():
    with pytest.raises(TypeError, match="one entry"):
        f"{tr('You passed.')}"


def test_an_error_is_english_for_programs_and_keeps_its_phrase_between_processes():
    with pytest.raises(ValueError, match=r"^lap_limit") as rule:
        Rules(lap_limit=0)
    with pytest.raises(IllegalMove) as move:
        Game(Rules(), ["Ann", "Bo"], 7).play("pass")
    for error in (rule.value, move.value):
        copy = pickle.loads(pickle.dumps(error))
        assert (str(copy), phrase_of(copy)) == (str(error), phrase_of(error))
        assert phrase_of(copy).said_in(GERMAN) != str(phrase_of(error))
    assert str(phrase_of(rule.value)).startswith("Lap limit must be")


def test_a_conjunction_changes_before_some_words():
    lists = AllOf(["Ana", "Inés"]), AllOf(["Inés", "Ana"]), OneOf([7, 8]), OneOf([8, 9])
    assert [each.said_in(language_for("es")) for each in lists] == ["Ana e Inés", "Inés y Ana", "7 u 8", "8 o 9"]
