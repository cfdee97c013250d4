"""The player's own page: progress, games, puzzles and data."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from harness.browsers import check, expect, press
from harness.devices import Device


@pytest.fixture
def device(home):
    device = Device(home.server)
    for seed in range(5):
        device.play_bots("Xanthippe", seed, rules={"lives": 3, "lap_limit": 4})
    return device


@pytest.fixture
def page(home, device):
    page = home.browser_of(device)
    page.goto(home.url)
    page.get_by_role("link", name="My page").press("Enter")
    page.locator(".skill svg").wait_for()
    page.locator(".judging").wait_for(state="detached")
    return page


def choose(page, puzzle, label):
    """Press the option with this label. The page lists them by move, so that their order gives nothing away."""
    choices = [*puzzle["advice"]["choices"], *puzzle["advice"]["other_takes"]]
    choice = next(each for each in choices if each["label"] == label)
    key = " ".join(json.dumps(choice[name]).strip('"') for name in ("move", "discard", "knocks"))
    page.locator(f".options [data-key='{key}']").press("Enter")


def best(puzzle):
    return puzzle["advice"]["choices"][0]["label"]


def test_each_game_opens_its_review_and_a_replay_to_step_through(page, axe):
    expect(page.locator(".past li")).to_have_count(5)
    check(page, "my page")
    press(page, "Review")
    page.get_by_text("How the game went, round by round").wait_for()
    page.keyboard.press("Escape")
    press(page, "Replay")
    told = page.locator(".replay .verdict")
    expect(told).to_contain_text("dealt")
    check(page, "replay")
    while page.locator(".replay select").input_value() == "1":
        before = told.inner_text()
        press(page, "Next")
        expect(told).not_to_have_text(before, use_inner_text=True)
    press(page, "Back")
    expect(page.locator(".replay select")).to_have_value("1")
    expect(told).to_have_text(before, use_inner_text=True)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_daily_puzzle_is_that_of_the_devices_date_and_starts_a_streak(home, zone):
    device, now = Device(home.server), datetime.now(UTC)
    puzzle = device.ask("daily", date=f"{now.astimezone(ZoneInfo(zone)):%Y-%m-%d}")["puzzle"]
    page = home.browser_of(device, timezone_id=zone)
    page.clock.set_fixed_time(now)
    page.goto(home.url)
    page.get_by_role("link", name="Daily puzzle").press("Enter")
    choose(page, puzzle, puzzle["played"])
    page.get_by_text("Tempting, but not the best").wait_for()
    choose(page, puzzle, best(puzzle))
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Daily puzzle")).to_contain_text("Solved today. One day in a row.")
    press(page, "Daily puzzle")
    expect(page.get_by_role("dialog")).to_contain_text("Solved today.")
    page.clock.set_fixed_time(now + timedelta(days=1))
    expect(page.get_by_text("Solved today")).to_have_count(0)


def test_each_figure_on_the_skill_chart_has_its_name_and_the_players_is_their_own(page, device):
    progress = device.ask("progress")
    rows = [("You", progress["skill"][-1]["cost"]), *((each["label"], each["cost"]) for each in progress["levels"])]
    costs, labels = zip(*sorted(((cost, label) for label, cost in rows), key=lambda row: row[0]), strict=True)
    texts = page.locator(".skill svg text").all_text_contents()
    assert (texts[1::2], texts[-1]) == ([*labels], "Game 5")
    # A browser and Python round a half differently.
    assert [float(text.rstrip("%")) / 100 for text in texts[:-1:2]] == pytest.approx(costs, abs=0.000051)


def test_data_is_downloaded_and_then_erased_from_the_browser_too(page, device):
    page.evaluate("""localStorage.setItem("thirtyone.preferences", '{"name": "Xanthippe"}')""")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").press("Enter")
    assert len(json.loads(download.value.path().read_bytes())["games"]) == 5
    press(page, "Erase my data")
    page.get_by_text("Backups of the server").wait_for()
    press(page, "Erase", exact=True)
    page.get_by_text("Your data has been erased.").wait_for()
    assert (device.games, "Xanthippe" in page.evaluate("JSON.stringify(localStorage)")) == ([], False)
