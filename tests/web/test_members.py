"""Whole games, and people coming and going."""

import json
import random

import pytest

from harness.browsers import DESKTOP, SIDEWAYS, cards_in, expect, join, open_table, play_until, press
from harness.games import game_with
from thirtyone import Game, Rules

HANDS = ["AH 3H KS", "2C 5D 9S", "KD QD 9D"]


def set_rule(page, label, value):
    page.get_by_text("House rules").click()
    page.get_by_role("combobox", name=label).first.select_option(value)
    expect(page.locator(".tag")).to_have_text("1 changed")


@pytest.mark.parametrize("game", ["Draw", "Widow"])
def test_a_family_plays_a_whole_game_and_a_rematch(home, game):
    ann, eve, rng = home.device(DESKTOP), home.device(motion="no-preference"), random.Random(1)
    open_table(ann, home.url, game=game, bots=1)
    assert not ann.evaluate("isSecureContext")
    set_rule(ann, "Lives", "1")
    join(eve, ann.get_by_label("Link", exact=True).input_value(), "Eve")
    press(ann, "Start the game")
    play_until([ann, eve], ["winner"], rng)
    play_until([eve], ["winner"], rng)
    press(ann, "Menu")
    with ann.expect_download() as download:
        ann.get_by_role("link", name="Record").click()
    press(ann, "Close")
    played = Game.from_record(json.loads(download.value.path().read_text()))
    assert played.players == ("Ann", "Nora", "Eve")
    for page in (ann, eve):
        first = page.locator(".tally li", has=page.get_by_label("1 won"))
        expect(first.and_(page.locator(":first-child"))).to_contain_text(played.players[played.winner])
    press(ann, "Rematch")
    expect(eve.locator(".winner-page")).to_be_hidden()


def tab_to(page, selector):
    for _ in range(40):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_whole_game_needs_only_tab_and_enter(home):
    """As with a screen reader, which keeps the letter keys for itself."""
    path = home.lay(game_with(Rules(lives=1, first_lap_knock=False), HANDS[:2], "9H", "QD 2D 3D"))
    ann, bo = home.sit(path), home.sit(path, 1)
    for page, *controls in [
        (ann, "[data-place=pile]", ".slot[data-code=KS]"),
        (bo, "[data-key=draw]", ".slot[data-code='2C']"),
        (ann, "[data-key=knock]", "dialog .primary"),
        (bo, "[data-key=pass]", "[data-key=onward]"),
    ]:
        expect(page.locator(".my-turn")).to_be_visible()
        for control in controls:
            page.locator(f"{control}:not([aria-disabled=true])").wait_for()
            tab_to(page, control)
    expect(bo.get_by_role("heading", name="Ann wins the game!")).to_be_focused()
    expect(bo.locator("#spoken")).to_contain_text("Ann took the 9 of hearts and discarded the king of spades.")
    expect(bo.locator("#spoken")).to_contain_text("You picked up the queen of diamonds.")


def test_house_rules_warn_and_are_remembered(home):
    ann = home.device()
    open_table(ann, home.url, bots=8)
    set_rule(ann, "Deck", "32")
    expect(ann.locator(".warning")).to_be_in_viewport(ratio=1)
    expect(ann.get_by_label("Who may swap blind")).to_have_count(0)
    first = ann.url
    open_table(ann, home.url, game="Your house rules")
    expect(ann.locator(".tag")).to_have_text("1 changed")
    ann.get_by_role("radio", name="Schwimmen").click()
    press(ann, "Drop them")
    expect(ann.locator(".tag")).to_have_count(0)
    # Looking at an old table chooses nothing.
    ann.goto(first)
    expect(ann.locator(".warning")).to_be_visible()
    ann.goto(home.url)
    expect(ann.get_by_role("button", name="Play Schwimmen")).to_be_visible()


def test_a_latecomer_watches_and_names_stay_text(home):
    names = ["<b>Ann</b>", "<img src=x>", "&amp; Cy"]
    path = home.lay(game_with(Rules(), HANDS, "9H", moves=["knock", "pass"]), names=names)
    cy, late = home.sit(path, 2), home.device(SIDEWAYS)
    join(late, home.url + path, "<u>Di</u>")
    expect(late.locator(".hand")).to_have_text("You are watching. You have a seat in the next game.")
    assert sorted(late.locator(".seat .name").all_inner_texts()) == sorted(names)
    press(cy, "Players")
    expect(cy.locator(".member-list .name")).to_have_text([*names, "<u>Di</u>"])
    press(cy, "Close")
    cy.keyboard.press("p")
    for page in (cy, late):
        page.locator(".round-over").wait_for()
        assert sorted(page.locator(".showing .name").all_inner_texts()) == sorted(names)
        expect(page.locator("img[src=x], u, .name *, .verdict b, .history b")).to_have_count(0)


def test_a_seat_is_handed_back_and_then_left(home):
    path = home.lay(game_with(Rules(), HANDS, "9H"))
    ann, bo = home.sit(path), home.sit(path, 1)
    for name in ("Players", "Options for Bo", "Hand the seat back"):
        press(ann, name)
    expect(ann.get_by_role("dialog", name="Bo's seat")).to_be_visible()
    phone = home.device()
    phone.goto(home.url + path)
    expect(phone.get_by_role("button", name="Join the table")).to_be_visible()
    phone.goto(ann.get_by_label("Link", exact=True).input_value())
    press(phone, "I am Bo: move my seat here")
    expect(phone.locator(".hand .card")).to_have_count(3)
    assert sorted(cards_in(phone)) == ["2C", "5D", "9S"]
    expect(bo.get_by_role("button", name="Join the table")).to_be_visible()
    for name in ("Players", "Options for Bo", "Leave the table", "Leave"):
        press(phone, name)
    expect(ann.get_by_role("group", name="Bo")).to_contain_text("Bot plays")


def test_a_bot_stands_in_until_its_player_returns(home):
    path = home.lay(game_with(Rules(first_lap_knock=False), HANDS[:2], "9H", "QD", ["draw", "discard QD"]))
    ann = home.sit(path)
    expect(ann.get_by_role("group", name="Bo")).to_contain_text("Away")
    press(ann, "Let a bot play for Bo")
    expect(ann.locator(".prompt")).to_contain_text("Your turn")
    home.sit(path, 1)
    expect(ann.get_by_role("group", name="Bo").locator(".flag")).to_have_count(0)


def test_the_timer_plays_a_turn(home):
    ann = home.sit(home.lay(game_with(Rules(), HANDS[:2], "9H")))
    press(ann, "Menu")
    ann.get_by_label("Turn timer").select_option("15")
    expect(ann.locator(".history")).to_contain_text("You took")


@pytest.mark.parametrize("speed", [0.001])
def test_a_player_who_is_out_can_skip_to_the_result(home):
    game = game_with(Rules(lives=1), HANDS, "9H", moves=["knock", "pass", "pass"])
    bo = home.sit(home.lay(game, bots=[0, 2]), 1)
    press(bo, "Watch the rest")
    expect(bo.locator(".hand")).to_have_text("You are out of this game.")
    press(bo, "Skip to the result")
    play_until([bo], ["winner"], random.Random(1))
    expect(bo.get_by_role("heading", level=1)).to_contain_text("wins")
