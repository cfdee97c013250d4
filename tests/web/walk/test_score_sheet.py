"""The walk through a score sheet and its scoreboard."""

import pytest

from harness.browsers import expect
from harness.games import NAMES
from harness.layout import SHOWDOWN_PARTS
from harness.walk import CODE, look_in, translated, use
from thirtyone import Rules

ENTRY_PARTS = ".bar > *, .entry-prompt, .tile, .endings label, .round-summary > *, .entry .buttons > *"


@pytest.mark.parametrize("players", [2, 9])
def test_keeping_score(home, look, players):
    rules = Rules(lives=1, on_the_bus=True, three_aces=True, empty_stock="redeal").to_dict()
    page = home.device_with(seats={}, preferences={"game": "house", "house": {"options": rules}}, locale=CODE)
    page.goto(f"{home.url}/s")
    use(page, "Start scoring")
    look(page, "too few names", ".house-rules")
    for line, name in enumerate(NAMES[:players]):
        page.locator(f"[name=player-{line}]").fill(name)
    look(page, "set-up", "form select")
    use(page, "Start scoring")
    look(page, "entry", ".round-entry", ENTRY_PARTS)
    for label in "Menu", "Rules", "Rounds", "Change who deals":
        look_in(look, page, label)
    look_in(look, page, "Menu", "Keep score on another phone", ready=".qr img")
    use(page, "Menu")
    use(page, "Players")
    use(page, "Options for {name}", name="Ann")
    look(page, "a player", "dialog form")
    page.keyboard.press("Escape")
    if players < 9:
        look_in(look, page, "Add a latecomer", ready="dialog select")
    look(page, "players", ".member-list")
    page.keyboard.press("Escape")
    use(page, "Scoreboard")
    look(page, "scoreboard's link", ".qr img")
    board = home.device(locale=CODE)
    board.goto(page.locator(".invitation input").input_value())
    page.keyboard.press("Escape")

    use(page, "Check the cards")
    for suit, code in [(0, "AS"), (0, "9S"), (0, "2S"), (1, "KH"), (1, "QH"), (1, "2H")]:
        page.locator(".suits button").nth(suit).press("Enter")
        page.locator(f".ranks button[data-key='{code}']").press("Enter")
    look(page, "cards", ".dispute-actions .primary[aria-disabled=false]")
    use(page, "Compare")
    look(page, "verdict", ".shown", SHOWDOWN_PARTS)
    use(page, "Confirm")
    look(page, "after a round", ".on-bus", ENTRY_PARTS)
    look(board, "scoreboard", ".on-bus", ".scoreboard h1, header > a, .language-button, .tile, footer > p")
    look_in(look, page, "Rounds")
    waiting = translated("One moment…")
    look_in(look, page, "Undo", ready=f'.question-text:not(:has-text("{waiting}"))')

    page.locator(".tile").first.press("Enter")
    for ending in 3, 1, 2:
        before = page.locator(".round-summary").text_content()
        page.locator(".endings input").nth(ending).check()
        expect(page.locator(".round-summary")).not_to_have_text(before)
        look(page, f"ending {ending}", ".proposed", ENTRY_PARTS)
    use(page, "Confirm")
    if players > 2:
        look(page, "someone is out", ".is-out", ENTRY_PARTS)
        page.locator(".tile.pays, .tile:has(.tokens), .tile:has(.on-bus)").first.press("Enter")
        page.locator(".endings input").nth(2).check()
        use(page, "Confirm")
    look(page, "game over", ".winner-page")
    look(board, "scoreboard at the end", ".winner")
    look_in(look, page, "Menu")
    use(page, "Players and rules")
    look(page, "next game", ".score-setup")


@pytest.mark.parametrize(("players", "passing"), [(2, "final"), (9, "never")])
def test_keeping_score_for_the_best_hand(home, look, players, passing):
    rules = Rules.preset("schwimmen", deck=36, passing=passing, showdown_charges="all_but_highest", round_limit=12)
    preferences = {"game": "house", "house": {"options": rules.to_dict()}, "players": NAMES[:players]}
    page = home.device_with(seats={}, preferences=preferences, locale=CODE)
    page.goto(f"{home.url}/s")
    page.locator(".house-rules").wait_for()
    use(page, "Start scoring")
    look(page, "entry", ".round-entry", ENTRY_PARTS)
    look_in(look, page, "Check the cards", ready=".ranks")
    page.locator(".tile").first.press("Enter")
    look(page, "highest", ".tile.pays", ENTRY_PARTS)
