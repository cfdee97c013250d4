"""Learn to play, on a phone, by someone who taps what the guide points at, and sometimes does not."""

import random

import pytest

from harness.browsers import LOW, PHONE, SIDEWAYS, cards_in, check, expect, play_until, press, slot
from harness.layout import REVEAL_PARTS, TABLE_PARTS, faults_at_any_size


def choose_lesson(home):
    page = home.device()
    page.goto(home.url)
    page.get_by_role("button", name="Learn to play").tap()
    return page


def says(page, words):
    expect(page.locator(".guide")).to_contain_text(words)


def fits(page, parts=f"{TABLE_PARTS}, .guide"):
    assert faults_at_any_size(page, parts, [SIDEWAYS, *LOW, PHONE]) == []


def read_on(page, words):
    says(page, words)
    press(page, "Next", exact=True)


def read_the_first_pages(page, *more):
    for words in ("Collect cards of one suit", "make 17", *more, "You have three"):
        says(page, words)
        expect(page.locator("#spoken")).to_contain_text(words)
        press(page, "Next")


def follow(page, words, *targets):
    """The guide says `words`, and points at each of the targets."""
    says(page, words)
    for target in targets:
        page.locator(f".pointed[data-key='{target}']").first.press("Enter")


def knock_and_read_the_showdown(page):
    read_on(page, "a strong hand")
    follow(page, "27 is plenty", "knock")
    press(page, "Knock")
    read_on(page, "one last turn")
    expect(page.locator(".tip")).to_contain_text("This is the showdown")
    expect(page.locator(".seat.pays")).to_contain_text("Bruno")


@pytest.mark.usefixtures("axe")
def test_the_draw_lesson_leads_into_a_whole_game(home):
    page = choose_lesson(home)
    check(page, "choosing")
    press(page, "Draw Pick up")
    read_the_first_pages(page)
    press(page, "Take")
    says(page, "adds nothing to your 17. Tap Draw.")
    assert cards_in(page, "pile") == ["3C"]
    check(page, "objection")
    fits(page)
    follow(page, "Tap Draw", "stock")
    says(page, "A heart!")
    home.server.kill()
    home.server.start()
    page.reload()
    follow(page, "A heart!", "4S")
    read_on(page, "That makes 22")
    follow(page, "Bruno threw away", "take")
    says(page, "keep the best three")
    slot(page, "KH").tap()
    follow(page, "That would leave you 22, and you can have 27", "5H")
    knock_and_read_the_showdown(page)
    check(page, "showdown")
    fits(page, REVEAL_PARTS)
    press(page, "Next round")
    expect(page.get_by_role("button", name="Skip lesson")).to_have_count(0)
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    play_until([page], ["winner"], random.Random(1))
    press(page, "Players and rules")
    expect(page.get_by_text("Beginner bot")).to_have_count(2)


@pytest.mark.usefixtures("axe")
def test_the_widow_lesson(home):
    page = choose_lesson(home)
    press(page, "Widow Swap cards")
    says(page, "Collect cards")
    check(page, "first page")
    fits(page)
    read_the_first_pages(page, "is worth 5, not 10")
    fits(page)
    follow(page, "are the widow", "pass")
    read_on(page, "each player swaps one card")
    says(page, "There is a heart in the widow")
    for code in ("KH", "5H"):
        slot(page, code).tap()
    follow(page, "That would leave you 12, and you can have 22", "4S", "5H")
    read_on(page, "That makes 22")
    says(page, "Bruno left the")
    press(page, "Knock")
    follow(page, "A little early", "5H", "TH")
    knock_and_read_the_showdown(page)


@pytest.mark.parametrize("speed", [0.001])
def test_skipping_the_lesson_frees_the_moves(home):
    page = choose_lesson(home)
    press(page, "Draw Pick up")
    page.get_by_role("button", name="Skip lesson").tap()
    expect(page.locator(".guide, .pointed")).to_have_count(0)
    page.locator("[data-place=pile]").tap()
    slot(page, "KH").tap()
    expect(page.locator(".prompt")).to_have_text("Pip's turn")
    assert cards_in(page, "pile") == ["KH"]


def test_an_early_tap_skips_no_page_and_one_can_turn_back(home):
    page = choose_lesson(home)
    press(page, "Widow Swap cards")
    says(page, "Collect cards")
    for key in "ap":
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_have_text("Tap Next to read on.")
    read_the_first_pages(page, "is worth 5")
    follow(page, "are the widow", "pass")
    read_on(page, "each player swaps one card")
    says(page, "There is a heart in the widow")
    page.reload()
    says(page, "There is a heart in the widow")
    for words in "each player swaps one card", "are the widow", "You have three":
        press(page, "Previous page")
        says(page, words)
