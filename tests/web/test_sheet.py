"""The scorekeeper, used as a family would."""

import json
import time

import pytest

from harness.browsers import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    accessibility_faults,
    click_at,
    double_tap,
    expect,
    middle_of,
    press,
    resize,
)
from harness.layout import layout_faults

TELEVISION = (1920, 1080)
ENTRY_PARTS = ".bar > *, .entry-prompt, .tile, .endings label, .round-summary > *, .entry .buttons > *"
BOARD_PARTS = ".scoreboard header, .tile, .scoreboard footer > p, .scoreboard .qr"


def keep_score(home, names, **rules):
    """The phone that keeps a new sheet, and the link of its scoreboard."""
    secret, setup = "a" * 32, {"players": names, "rules": rules}
    made = json.loads(home.server.http("/api/sheets", {"secret": secret, "setup": setup})[2])
    page = home.device_with(seats={f"/s/{made['id']}": {"secret": secret}})
    page.goto(f"{home.url}/s/{made['id']}")
    page.locator(".round-entry").wait_for()
    return page, f"{home.url}/b/{made['board']}"


def tile(page, name):
    return page.locator(".tile", has_text=name)


def enter(page, *taps):
    """Names and ways of ending, then Confirm."""
    page.locator(".endings").wait_for()
    title = page.locator("h1").inner_text()
    for tap in taps:
        way = page.get_by_role("radio", name=tap)
        way.check() if way.count() else press(page, tap)
    press(page, "Confirm")
    expect(page.locator("h1")).not_to_have_text(title)


def expect_lives(page, *wanted):
    for lives, label in zip(page.locator(".tile .lives").all(), wanted, strict=True):
        expect(lives).to_have_text(label) if label[0].isalpha() else expect(lives).to_have_accessible_name(label)


def check(*pages):
    for page in pages:
        assert accessibility_faults(page) == []


@pytest.mark.usefixtures("axe")
def test_an_evening_from_the_first_screen_to_a_rematch(home):
    phone, television = home.device(), home.device(TELEVISION)
    phone.goto(home.url)
    phone.get_by_role("link", name="Keep score").tap()
    press(phone, "Start scoring")
    expect(phone.locator("#toast")).to_contain_text("at least two players")
    for name in "Ann", "Bo", "<b>Cy</b>":
        phone.keyboard.type(name)
        phone.keyboard.press("Enter")
    phone.get_by_label("First to deal").select_option("Bo")
    phone.get_by_text("House rules").click()
    phone.get_by_role("switch", name="On the bus").check()
    expect(phone.locator(".house-rules .tag")).to_have_text("1 changed")
    phone.get_by_text("More", exact=True).press("Enter")
    phone.get_by_label("Lap limit").fill("0")
    phone.keyboard.press("Tab")
    expect(phone.locator("#toast")).to_contain_text("1 to 1000")
    expect(phone.get_by_label("Lap limit")).to_have_value("30")
    resize(phone, (360, 2600))
    check(phone)
    resize(phone, PHONE)
    press(phone, "Start scoring")
    expect(tile(phone, "Bo")).to_contain_text("Dealer")

    press(phone, "Scoreboard")
    phone.locator(".qr img").wait_for()
    check(phone)
    link = phone.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{home.url}/b/")
    television.goto(link)
    press(phone, "Close")

    tile(phone, "Ann").tap()
    expect(phone.locator(".proposed")).to_have_text("Ann was lowest: one token.")
    check(phone)
    phone.get_by_role("button", name="Confirm").tap()
    expect(television.locator("footer")).to_contain_text("Round 1. Ann was lowest: one token.")
    expect(tile(television, "<b>Cy</b>")).to_contain_text("Dealer")
    expect(television.get_by_role("button")).to_have_count(0)

    phone.reload()
    enter(phone, "Ann", "Failed knock")
    expect_lives(television, "On the bus", "3 tokens", "3 tokens")
    enter(phone, "Has 31", "Bo")
    expect_lives(television, "Out", "3 tokens", "2 tokens")
    expect(tile(phone, "Ann")).to_be_disabled()
    check(television)
    enter(phone, "Bo", "Cy", "Failed knock", "Cy")
    expect_lives(phone, "Out", "2 tokens", "On the bus")
    enter(phone, "Cy")
    for page in phone, television:
        expect(page.locator("h1")).to_have_text("Bo wins the game!")
    check(phone, television)

    press(phone, "Players and rules")
    press(phone, "Remove Ann")
    press(phone, "Start scoring")
    expect(tile(television, "Bo").get_by_label("1 won")).to_be_visible()
    expect_lives(phone, "3 tokens", "3 tokens")
    phone.goto(home.url)
    phone.get_by_role("link", name="Score: Bo, <b>Cy</b>").tap()
    expect(phone.locator(".round-entry")).to_be_visible()


def test_double_taps_act_once_and_a_round_outlasts_a_restart(home):
    phone, _ = keep_score(home, ["Ann", "Bo"])
    assert "#" not in phone.url
    double_tap(phone, tile(phone, "Bo"))
    expect(tile(phone, "Bo")).to_have_attribute("aria-pressed", "true")
    later = time.time() + 1
    click_at(phone, middle_of(phone.get_by_role("button", name="Confirm")), later, later + 0.1)
    expect(phone.locator("h1")).to_have_text("Round 2")
    expect(phone.locator("#toast")).to_be_empty()
    home.server.kill()
    expect(phone.locator("#offline")).to_contain_text("Offline")
    press(phone, "Ann")
    press(phone, "Confirm")
    expect(phone.locator(".entry-prompt")).to_have_text("Saving…")
    home.server.start()
    expect_lives(phone, "2 tokens", "2 tokens")
    stranger = home.device()
    stranger.goto(phone.url)
    expect(stranger.locator(".scoreboard header")).to_contain_text("Another device keeps this score")


def test_a_round_confirmed_offline_outlasts_a_reload(home):
    phone, _ = keep_score(home, ["Ann", "Bo"])
    address = phone.url
    home.server.kill()
    press(phone, "Ann")
    press(phone, "Confirm")
    expect(phone.locator(".entry-prompt")).to_have_text("Saving…")
    phone.goto("about:blank")
    home.server.start()
    phone.goto(address)
    expect(phone.locator("h1")).to_have_text("Round 2")
    phone.reload()
    enter(phone, "Bo")
    expect_lives(phone, "2 tokens", "2 tokens")


@pytest.mark.usefixtures("axe")
def test_the_cards_settle_a_dispute(home):
    phone, _ = keep_score(home, ["Ann", "Bo", "Cy"])
    press(phone, "Check the cards")
    for name in "ace of spades", "9 of spades", "2 of spades", "Put back the 2 of spades", "Hearts", "2 of hearts":
        press(phone, name, exact=True)
    expect(phone.locator(".disputed-hands li").first).to_contain_text("20")
    for name in "Cy", "king of hearts", "queen of hearts", "2 of hearts":
        press(phone, name, exact=True)
    expect(phone.locator("#toast")).to_have_text("Ann already has the 2 of hearts.")
    check(phone)
    press(phone, "Compare")
    expect(phone.locator("#toast")).to_have_text("Cy needs three cards, or none.")
    press(phone, "Clubs", exact=True)
    press(phone, "3 of clubs")
    phone.get_by_label("Knocker").select_option("Cy")
    expect(phone.get_by_role("button", name="Compare")).to_be_enabled()
    press(phone, "Compare")
    expect(phone.locator(".verdict")).to_contain_text("outranks")
    check(phone)
    press(phone, "Confirm")
    expect_lives(phone, "3 tokens", "3 tokens", "1 token")


@pytest.mark.usefixtures("axe")
def test_undoing_an_early_round_says_what_goes_with_it(home):
    phone, _ = keep_score(home, ["Ann", "Bo", "Cy"], lives=1)
    enter(phone, "Cy")
    enter(phone, "Ann", "Has 31")
    press(phone, "Rematch")
    expect(phone.locator("h1")).to_have_text("Round 1")
    press(phone, "Rounds")
    press(phone, "Go back to game 1")
    expect(phone.locator("h1")).to_have_text("Ann wins the game!")
    press(phone, "Rounds")
    check(phone)
    press(phone, "Undo round 1")
    expect(phone.get_by_role("dialog")).to_contain_text("Round 2 will be undone too")
    check(phone)
    press(phone, "Undo")
    expect(phone.locator("h1")).to_have_text("Round 1")
    expect_lives(phone, "1 token", "1 token", "1 token")
    for name in "Menu", "Change who deals":
        press(phone, name)
        check(phone)
    press(phone, "Cy")
    expect(tile(phone, "Cy")).to_contain_text("Dealer")


def test_three_aces_and_a_blitz_for_which_the_lowest_pays(home):
    phone, _ = keep_score(home, ["Ann", "Bo", "Cy", "Di"], preset="schwimmen")
    enter(phone, "Ann", "Three aces")
    press(phone, "Bo")
    phone.get_by_role("radio", name="Has 31").check()
    expect(phone.locator(".entry-prompt")).to_have_text("Who was lowest?")
    enter(phone, "Another 31", "Cy", "Di")
    expect(phone.locator(".round-summary")).to_contain_text("Bo and Cy have 31!")
    expect_lives(phone, "3 lives", "2 lives", "2 lives", "1 life")


@pytest.mark.parametrize("players", [2, 5, 9])
def test_the_pad_and_the_scoreboard_fit(home, players):
    names = [f"Grandma Josephine {number}" for number in range(players)]
    page, link = keep_score(home, names, lives=4, three_aces=True, empty_stock="redeal")
    press(page, names[0])
    press(page, names[1])
    expect(page.locator(".proposed")).to_contain_text("tied")
    for size in PHONE, SIDEWAYS, DESKTOP:
        resize(page, size)
        assert layout_faults(page, ENTRY_PARTS) == [], size
    enter(page)
    page.goto(link)
    page.locator(".tile").first.wait_for()
    for size in PHONE, SIDEWAYS, TELEVISION:
        resize(page, size)
        assert layout_faults(page, BOARD_PARTS) == [], size


def test_check_the_cards_follows_the_knocker_who_is_named_and_taken_back(home):
    phone, _ = keep_score(home, ["Ann", "Bo", "Cy"])
    knocker = phone.get_by_label("Knocker").locator("option:checked")
    phone.get_by_role("radio", name="Failed knock").check()
    for named in "Bo", "Nobody":
        tile(phone, "Bo").press("Enter")
        press(phone, "Check the cards")
        expect(knocker).to_have_text(named)
        press(phone, "Close")
    press(phone, "Check the cards")
    phone.get_by_label("Knocker").select_option("Cy")
    press(phone, "Close")
    press(phone, "Check the cards")
    expect(knocker).to_have_text("Cy")


def test_the_keeper_taps_the_best_hand_until_the_round_limit(home):
    phone, link = keep_score(home, ["Ann", "Bo", "Cy"], showdown_charges="all_but_highest", round_limit=2, lives=5)
    television = home.device(TELEVISION)
    television.goto(link)
    expect(television.locator("h1")).to_have_text("Round 1 of 2")
    enter(phone, "Ann", "Failed knock", "Cy")
    expect_lives(television, "5 tokens", "4 tokens", "3 tokens")
    enter(phone, "Bo")
    expect(television.locator("h1")).to_have_text("Extra round")
    for label in "Menu", "Players", "Options for Ann":
        press(phone, label)
    expect(phone.locator("dialog .stack .note")).to_contain_text("Bo")
    phone.reload()
    enter(phone, "Failed knock", "Ann", "Bo", "Cy")
    expect(television.locator(".winner")).to_contain_text("Bo")
    expect(phone.locator(".tally .place")).to_have_text(["1", "2", "2"])
    press(phone, "Rematch")
    expect(tile(phone, "Bo").locator(".dealer")).to_be_visible()


def test_the_dutch_game_with_36_cards_has_sixes_and_no_knocker(home):
    phone, _ = keep_score(home, ["Ann", "Bo"], preset="eenendertigen", deck=36)
    expect(phone.get_by_role("radio")).to_have_count(2)
    press(phone, "Check the cards")
    expect(phone.locator(".ranks button")).to_have_count(9)
    expect(phone.locator("dialog select")).to_have_count(0)
    for code in "6S", "7S", "8S", "9S", "TS", "JS":
        phone.locator(f".ranks button[data-key='{code}']").press("Enter")
    expect(phone.locator(".worth-so-far")).to_have_text(["21", "29"])
    press(phone, "Compare")
    phone.locator("dialog").get_by_role("button", name="Confirm").press("Enter")
    expect_lives(phone, "2 lives", "3 lives")
