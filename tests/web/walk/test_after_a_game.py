"""The walk through the winner's page, a review and the player's own page."""

import random

import pytest

from harness.browsers import PHONE, hold_review, play_until, press
from harness.devices import Device, play_a_game
from harness.games import game_with, play_randomly, won_against_one_bot
from harness.layout import (
    REVEAL_PARTS,
)
from harness.puzzles import daily_answers, give_answer, today
from harness.walk import CODE, NINE, look_in, translated, use
from thirtyone import Game, Rules

PUZZLE_PARTS = ".bar > *, .seat, .slot, .prompt-row > *, .hint-text, .actions .button"
WINNER_PARTS = ".winner-page header, .winner-page .panel, .next-steps .button"


def test_a_blitz_wins_a_game_of_nine(home, look):
    page = home.sit(home.lay(game_with(Rules(lives=1), ["AC KC QC", *NINE[1:]])), locale=CODE)
    look(page, "blitz", ".round-over", REVEAL_PARTS)
    use(page, "See who won")
    look(page, "winner", ".winner-page", WINNER_PARTS)
    look_in(look, page, "Menu", ready="dialog [download]")


def test_a_win_on_the_ladder(home, look):
    page = home.sit(home.lay(won_against_one_bot(), bots=[1], characters={1: "pip"}), locale=CODE)
    play_until([page], ["winner"], random.Random(1))
    look(page, "stars", ".goals", WINNER_PARTS)


def test_a_review(home, look):
    game = play_randomly(Game(Rules(), ["Ann", "Bo"], seed=1), random.Random(1))
    page = home.sit(home.lay(game, bots=[0]), 1, locale=CODE)
    play_until([page], ["winner"], random.Random(1))
    look(page, "winner", ".winner-page", WINNER_PARTS)
    held = hold_review(page, lambda: use(page, "Review the game"))
    look(page, "working", ".working")
    held.fulfill(body="")
    look(page, "cut short", "dialog .warning")
    use(page, "Try again")
    look(page, "review", ".mistake")
    page.locator(".mistake").first.press("Enter")
    look(page, "puzzle", ".puzzle", PUZZLE_PARTS)
    use(page, "Answer")
    look(page, "answer", ".puzzle .hint-text", PUZZLE_PARTS)
    look_in(look, page, "Why?")
    use(page, "Back")
    page.keyboard.press("Escape")
    use(page, "Players and rules")
    page.get_by_text(translated("Finished games")).click()
    look(page, "finished games", ".past")


def test_my_page(home, look):
    device = Device(home.server)
    page = home.browser_of(device, locale=CODE)
    page.goto(f"{home.url}/me")
    look(page, "empty", ".my-page")
    look_in(look, page, "Add another device", ready=".qr img")
    look_in(look, page, "Erase my data")
    other = home.device(locale=CODE)
    other.goto(f"{home.url}/me#link={device.ask('link')['key']}")
    look(other, "a personal link", ".panel")
    ann = device.new_table(rules={"lives": 2, "lap_limit": 4})
    bo = ann.guest("Bo")
    for seed in range(6):
        play_a_game(ann, bo, seed=seed)
    device.judged()
    # The course's marks are for one game, and each language starts on its own.
    page.evaluate("""localStorage["thirtyone.preferences"] = '{"game": "draw"}'""")
    page.reload()
    look(page, "full", ".medal.earned")
    for tile, ready in ("Your skill", ".skill svg"), ("The ladder", ".ladder"):
        press(page, translated(tile))
        look(page, tile, ready)
        page.keyboard.press("Escape")
    page.locator(".pride .button").press("Enter")
    look(page, "feats", ".feats")
    page.keyboard.press("Escape")
    look_in(look, page, "Replay", ready=".replay .hands")
    press(page, translated("Course"))
    look(page, "course", ".skills .mark")
    use(page, "Your mistakes")
    look(page, "practice", ".puzzle", PUZZLE_PARTS)


@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_the_daily_puzzle(home, look, preset):
    right, wrong, *_ = daily_answers(today(), preset)
    page = home.device_with(PHONE, seats={}, preferences={"game": preset}, locale=CODE, timezone_id="UTC")
    page.goto(f"{home.url}/me#daily")
    give_answer(page, wrong)
    look(page, "wrong", ".prompt.wrong", PUZZLE_PARTS)
    give_answer(page, right)
    look(page, "right", ".prompt.right", PUZZLE_PARTS)
