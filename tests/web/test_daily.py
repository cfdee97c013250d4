"""The daily puzzle, played on the board."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from harness.browsers import cards_in, check, drag, expect, press, slot
from harness.puzzles import daily_answers, give_answer, today

SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text }"


def open_daily(home, url, preferences=None, **options):
    page = home.device_with((360, 640), seats={}, preferences=preferences, **{"timezone_id": "UTC"} | options)
    page.goto(url)
    page.get_by_role("link", name="Daily puzzle").press("Enter")
    page.locator(".puzzle .hand").wait_for()
    return page


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_it_is_that_of_the_devices_date_and_game_and_its_result_spoils_nothing(home, zone):
    now, house = datetime.now(UTC), {"preset": "schwimmen", "options": {"lives": 1}}
    right, wrong, *_ = daily_answers(now.astimezone(ZoneInfo(zone)).date(), "schwimmen")
    page = open_daily(home, home.url, {"game": "house", "house": house}, timezone_id=zone)
    give_answer(page, wrong)
    expect(page.locator(".tries .wrong")).to_have_count(1)
    give_answer(page, right)
    expect(page.locator(".prompt.right")).to_be_focused()
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    press(page, "Share")
    assert re.fullmatch(rf"Thirty-one · Schwimmen · \w+ \d+\n🟥🟩⬜ 2/3\n{home.url}/me#daily", page.evaluate("shared"))
    page.go_back()
    expect(page.get_by_role("button", name="Daily puzzle")).to_contain_text("Solved today.")
    page.clock.set_fixed_time(now + timedelta(days=1))
    expect(page.get_by_text("Solved today")).to_have_count(0)


@pytest.mark.usefixtures("axe")
def test_wrong_cards_go_back_and_a_reload_gives_no_more_tries(home):
    _, *wrong = daily_answers(today())
    take = next(answer for answer in wrong if answer.startswith("take"))
    wrong.remove(take)
    # Nobody else could open this address, so the result has no link.
    url = f"http://127.0.0.1:{home.server.port}"
    page = open_daily(home, url, motion="no-preference", permissions=["clipboard-read"])
    hand = cards_in(page)
    check(page, "puzzle")
    # Neither an illegal move, nor the taken card thrown back, nor a second go at one answer is a try.
    for key in "1t4":
        page.keyboard.press(key)
    drag(page, page.locator("[data-place=pile]"), page.locator(".hand"))
    slot(page, take.split()[1]).press("Enter")
    expect(page.locator(".tries .wrong")).to_have_count(1)
    give_answer(page, take)
    page.keyboard.press("Escape")
    assert cards_in(page) == hand
    page.reload()
    press(page, "Daily puzzle")
    for used, answer in enumerate(wrong[:2], start=1):
        expect(page.locator(".tries .wrong")).to_have_count(used)
        expect(page.locator(".hint-text")).to_have_count(0)
        give_answer(page, answer)
    press(page, "Share")
    assert page.evaluate("navigator.clipboard.readText()").endswith("🟥🟥🟥 X/3")
    press(page, "Why?")
    check(page, "why")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".hint-text")).to_be_visible()
