"""Hints and the review. Nothing here depends on which move the coach prefers."""

import json
import random
import re

import pytest

from harness.browsers import LOW, SIDEWAYS, cards_in, check, expect, hold_review, play_until, press, resize
from harness.games import game_with, play_randomly
from harness.puzzles import give_answer
from harness.walk import Enlargement, enlarged
from thirtyone import Game, Rules

HANDS = ["AH 3H KS", "2C 5D 9S"]


def badly_played():
    return play_randomly(Game(Rules(), ["Ann", "Bo"], seed=1), random.Random(1))


@pytest.mark.usefixtures("axe")
@pytest.mark.parametrize("speed", [0.001])
def test_a_hint_marks_its_move_on_the_table_and_keeps_the_odds_behind_why(home):
    ann = home.sit(home.lay(game_with(Rules(first_lap_knock=False), HANDS, "KH", "QD"), bots=[1]))
    ann.get_by_role("button", name="Hint").press("Enter")
    expect(ann.locator(".hint-text")).to_contain_text("24")
    expect(ann.locator("#spoken")).to_contain_text("king of hearts and discard the king of spades")
    expect(ann.locator("dialog[open]")).to_have_count(0)
    expect(ann.locator(".slot.pointed")).to_have_count(2)
    expect(ann.locator("[data-place=pile].pointed, [data-code=KS].pointed, [data-key=take].pointed")).to_have_count(3)
    expect(ann.get_by_role("button", name="Why?")).to_be_focused()
    check(ann, "hint")
    ann.keyboard.press("Enter")
    rows = ann.locator(".odds tbody tr")
    expect(rows.first).to_have_text(re.compile(r"\d+%advised$"))
    expect(ann.locator(".odds")).to_contain_text("Lose a token this round")
    for figure in rows.locator("td:first-of-type").all_text_contents():
        expect(ann.locator(".best-move")).to_contain_text(figure)
    check(ann, "why")
    press(ann, "Close")
    ann.keyboard.press("t")
    expect(ann.locator(".pointed")).to_have_attribute("data-code", "KS")
    ann.keyboard.press("Escape")
    ann.keyboard.press("d")
    expect(ann.locator(".hand .card")).to_have_count(4)
    expect(ann.locator(".hint-text, .pointed")).to_have_count(0)
    ann.keyboard.press("i")
    expect(ann.locator(".hand .pointed")).to_have_count(1)
    ann.keyboard.press("i")
    resize(ann, SIDEWAYS)
    expect(ann.get_by_role("button", name="Make this move")).to_be_in_viewport(ratio=1)
    advised = ann.locator(".best-move .move .chip").first.text_content()
    press(ann, "Make this move")
    expect(ann.locator(".latest")).to_contain_text(f"discarded the {advised}")
    expect(ann.get_by_role("button", name="Hint")).to_be_disabled()


@pytest.mark.parametrize("speed", [0.001])
def test_a_hinted_swap_marks_both_cards(home):
    ann = home.sit(home.lay(game_with(Rules.preset("widow", opening="none"), HANDS, "QH 4C 7S"), bots=[1]))
    press(ann, "Hint")
    expect(ann.locator(".centre .pointed")).to_have_attribute("data-code", "QH")
    expect(ann.locator(".hand .pointed")).to_have_attribute("data-code", "KS")


@pytest.mark.parametrize("speed", [0.001])
def test_in_large_print_a_hint_leaves_the_cards_and_the_buttons_in_sight(home):
    rules = Rules.preset("widow", opening="none", knock_after_move=True)
    ann = home.sit(home.lay(game_with(rules, HANDS, "QH 4C 7S"), bots=[1]), size=SIDEWAYS)
    with enlarged(ann, Enlargement("text", "200", "360x640")):
        press(ann, "Hint")
        for part in ".hint-text", ".centre .pointed", ".actions .knock":
            expect(ann.locator(part)).to_be_in_viewport(ratio=0.99)


def test_everyone_sees_when_hints_come_on(home):
    path = home.lay(game_with(Rules(), HANDS, "9H"))
    ann, bo = home.sit(path), home.sit(path, 1)
    expect(ann.get_by_role("button", name="Hint")).to_have_count(0)
    ann.keyboard.press("i")
    expect(ann.get_by_role("alert")).to_have_text("Hints are off at this table.")
    press(ann, "Menu")
    ann.get_by_role("combobox", name="Hints").select_option("On")
    expect(bo.get_by_role("alert")).to_have_text("Hints are now on for everyone.")
    expect(bo.get_by_role("button", name="Hint")).to_be_visible()


@pytest.mark.usefixtures("axe")
def test_a_review_offers_the_costliest_decisions_again(home):
    path = home.lay(badly_played(), bots=[0])
    answer = home.server.http(f"/api/tables{path[2:]}/games/1/review/1?suits=french")[2]
    review = json.loads(answer.splitlines()[-1])["review"]
    bo = home.sit(path, 1)
    play_until([bo], ["winner"], random.Random(1))
    press(bo, "Review the game")
    expect(bo.get_by_role("dialog")).to_contain_text(" ".join(review["summary"]))
    expect(bo.get_by_role("img", name="down in round 1")).to_be_visible()
    for marks in (".graph svg .mark", ".mistake"):
        expect(bo.locator(marks)).to_have_count(len(review["puzzles"]))

    check(bo, "review")

    first, second = review["puzzles"][:2]
    bo.locator(".mistake").first.press("Enter")
    give_answer(bo, next(answer for answer, choice in first["answers"].items() if choice["label"] == first["played"]))
    expect(bo.locator(".prompt.wrong")).to_be_focused()
    assert sorted(cards_in(bo)) == sorted(first["hand"])
    expect(bo.locator(".hint-text")).to_have_count(0)
    give_answer(bo, next(iter(first["answers"])))
    expect(bo.locator(".prompt.right")).to_be_focused()
    press(bo, "Why?")
    expect(bo.locator(".odds .tag", has_text="Played")).to_have_count(1)
    expect(bo.locator(".played")).to_contain_text("of the chance of winning")
    press(bo, "Close")
    press(bo, "Next")
    press(bo, "Answer")
    bo.locator(".hint-text").wait_for()
    assert sorted(cards_in(bo)) == sorted(second["hand"])
    bo.go_back()
    expect(bo.locator(".mistake").first).to_be_focused()
    bo.get_by_label("In the seat of").select_option("Ann")
    expect(bo.get_by_role("dialog")).to_contain_text(f"Ann {'lost' if review['won'] else 'won'}, from an even")
    expect(bo.locator(".graph figcaption")).to_contain_text("Ann")


def test_a_puzzle_gives_way_to_the_next_game(home):
    path = home.lay(badly_played())
    ann, bo = home.sit(path), home.sit(path, 1)
    play_until([ann], ["winner"], random.Random(1))
    play_until([bo], ["winner"], random.Random(1))
    press(bo, "Review the game")
    bo.locator(".mistake").first.press("Enter")
    bo.locator(".puzzle").wait_for()
    press(ann, "Rematch")
    expect(bo.locator(".puzzle")).to_have_count(0)
    expect(bo.locator("dialog .graph")).to_be_visible()


@pytest.mark.usefixtures("axe")
def test_a_review_from_the_lobby_shows_progress_and_survives_a_failure(home):
    ann = home.sit(home.lay(badly_played(), bots=[1]))
    play_until([ann], ["winner"], random.Random(1))
    press(ann, "Players and rules")
    ann.get_by_text("Finished games").click()
    held = hold_review(ann, lambda: press(ann, "Review game 1"))
    expect(ann.get_by_role("progressbar")).to_be_visible()
    check(ann, "working")
    held.fulfill(body='{"progress":0.5}\n')
    expect(ann.locator("dialog .warning")).to_contain_text("cut short")
    press(ann, "Try again")
    expect(ann.locator(".graph svg")).to_be_visible()


def test_the_whole_graph_is_in_sight_on_a_phone_on_its_side(home):
    bo = home.sit(home.lay(badly_played(), bots=[0]), 1)
    play_until([bo], ["winner"], random.Random(1))
    press(bo, "Review the game")
    for size in [SIDEWAYS, *LOW]:
        resize(bo, size)
        expect(bo.locator(".graph")).to_be_in_viewport(ratio=1)
        expect(bo.get_by_label("In the seat of")).to_be_in_viewport(ratio=1)
