"""Learn to play, on a phone, by someone who taps what the guide points at, and sometimes does not."""

import random

import pytest

from harness.browsers import (
    PHONE,
    SHOWDOWN_PARTS,
    SIDEWAYS,
    TABLE_PARTS,
    cards_in,
    check,
    expect,
    faults_at_any_size,
    play_until,
    press,
    slot,
)


def choose_lesson(home):
    page = home.device()
    page.goto(home.url)
    page.get_by_role("button", name="Learn to play").tap()
    return page


def says(page, words):
    expect(page.locator(".guide")).to_contain_text(words)


def fits(page, parts=f"{TABLE_PARTS}, .guide"):
    assert faults_at_any_size(page, parts, [SIDEWAYS, PHONE]) == []


def read_the_first_pages(page):
    for words in ("Collect cards of one suit", "make 17", "You have three"):
        says(page, words)
        expect(page.locator("#spoken")).to_contain_text(words)
        press(page, "Next")


def follow(page, words, *targets):
    """The guide says `words`, and points at each of the targets."""
    says(page, words)
    for target in targets:
        page.locator(f".pointed[data-key='{target}']").first.press("Enter")


def knock_and_read_the_showdown(page):
    follow(page, "27 is plenty", "knock")
    press(page, "Knock")
    expect(page.locator(".tip")).to_contain_text("This is the showdown")
    expect(page.locator(".shown.pays")).to_contain_text("Cy")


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
    follow(page, "Cy threw away", "take")
    says(page, "keep the best three")
    slot(page, "KH").tap()
    follow(page, "That would leave you 22, and you can have 27", "5H")
    knock_and_read_the_showdown(page)
    check(page, "showdown")
    fits(page, f"{SHOWDOWN_PARTS}, .tip")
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
    read_the_first_pages(page)
    fits(page)
    follow(page, "are the widow", "pass")
    says(page, "There is a heart in the widow")
    for code in ("KH", "5H"):
        slot(page, code).tap()
    follow(page, "That would leave you 12, and you can have 22", "4S", "5H")
    says(page, "Cy left the")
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
    expect(page.locator(".prompt")).to_have_text("Bo's turn")
    assert cards_in(page, "pile") == ["KH"]
