"""Pages after Back, with the back/forward cache that real browsers have and Playwright turns off."""

import random
from contextlib import suppress

from harness.browsers import expect, play_the_bots, play_until, press
from harness.clients import eventually
from harness.devices import Device


def start_screen(home, page):
    page.goto(home.url)
    page.locator(".starts").wait_for()
    page.evaluate("window.kept = true")


def go_back_until(page, expression, wanted):
    """Playwright loses track of a page that the cache brings back, so this asks Chromium itself."""
    from playwright.sync_api import Error

    session = page.context.new_cdp_session(page)
    page.evaluate("history.back()")

    def arrived():
        # Chromium refuses to answer while one page gives way to the next.
        with suppress(Error):
            answer = session.send("Runtime.evaluate", {"expression": expression, "returnByValue": True})
            return answer["result"].get("value") == wanted

    eventually(arrived)


def test_resume_is_the_game_that_was_just_left(home):
    device = Device(home.server)
    device.new_table()
    page = home.browser_of(device)
    start_screen(home, page)
    play_the_bots(page)
    page.locator(".table").first.wait_for()
    path = page.evaluate("location.pathname")
    shown = "[location.pathname, window.kept, document.querySelector('.recents a')?.pathname]"
    go_back_until(page, shown, ["/", True, path])


def test_a_look_at_the_scoreboard_does_not_hide_the_keepers_sheet(home):
    device = Device(home.server)
    sheet, page = device.new_sheet(), home.browser_of(device)
    page.goto(f"{home.url}/b/{sheet.sheet['board']}")
    page.locator(".scoreboard").wait_for()
    start_screen(home, page)
    expect(page.locator(".recents a")).to_have_attribute("href", sheet.table_id.replace("sheets", "/s"))


def test_back_passes_over_a_table_that_was_left(home):
    page = home.device()
    start_screen(home, page)
    press(page, "Play the bots")
    page.locator(".table").first.wait_for()
    play_until([page], ["pile"], random.Random(1))
    for name in ("Players", "Options for Player", "Leave the table", "Leave"):
        press(page, name)
    page.locator(".starts").wait_for()
    visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    behind = [entry["url"] for entry in visited["entries"][: visited["currentIndex"]]]
    assert behind == ["about:blank", f"{home.url}/"]


def test_back_shows_no_hand_on_a_device_that_has_signed_itself_out(home):
    page = home.browser_of(Device(home.server).linked())
    start_screen(home, page)
    play_the_bots(page)
    page.locator("[data-place=hand] .card").first.wait_for()
    path = page.evaluate("window.kept = true, location.pathname")
    page.goto(f"{home.url}/me")
    press(page, "Sign this device out")
    press(page, "Sign out", exact=True)
    page.get_by_text("This device is signed out").wait_for()
    # The page that was left must go without waiting for the server, which may be out of reach.
    go_back_until(page, "[location.pathname, 'kept' in window]", [path, False])
