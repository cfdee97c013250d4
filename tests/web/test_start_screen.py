"""What the start screen keeps out of the way, and the choice of large print."""

import pytest

from harness.browsers import check, expect, open_table, press
from harness.devices import Device

ROOT_FONT = "getComputedStyle(document.documentElement).fontSize"


@pytest.fixture
def speed():
    return 0.001


def test_a_returning_player_has_one_button_that_starts_what_it_says(home):
    page = home.device()
    open_table(page, home.url, game="Widow")
    page.goto(home.url)
    expect(page.get_by_role("button", name="Play Widow · Nora, Ines, Felix")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_count(0)
    press(page, "Game, bots and name")
    page.get_by_role("combobox", name="Bots").select_option("1")
    page.get_by_role("combobox", name="Level").select_option("beginner")
    for label in "House rules", "Done":
        press(page, label)
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    press(page, "Close")
    with page.expect_request("**/api/call*") as asked:
        press(page, "Play Widow · Pip")
    table = asked.value.post_data_json
    assert (table["rules"], table["bots"], table["start"]) == ({"preset": "widow"}, ["pip"], True)
    page.locator(".table").wait_for()


def test_a_returning_player_with_no_name_is_asked_for_one_before_others_come(home):
    page = home.device_with(seats={}, preferences={"returning": True})
    page.goto(home.url)
    press(page, "Play with others")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ann\n")
    expect(page.locator(".member-list .name")).to_have_text("Ann")


@pytest.mark.parametrize(("options", "unfolded"), [({"lives": 5}, False), ({"three_aces": True}, True)])
def test_rare_house_rules_are_folded_away_unless_one_is_changed(home, options, unfolded):
    page = home.device_with(seats={}, preferences={"game": "house", "house": {"preset": "draw", "options": options}})
    page.goto(home.url)
    press(page, "House rules")
    expect(page.get_by_role("combobox", name="Lives").first).to_be_visible()
    expect(page.get_by_role("switch", name="Three aces")).to_be_visible(visible=unfolded)


@pytest.mark.usefixtures("axe")
def test_large_print_is_chosen_on_the_start_screen_and_dropped_in_a_score_sheet(home):
    device = Device(home.server)
    device.new_sheet()
    page = home.browser_of(device)
    page.goto(home.url)
    press(page, "Large print")
    expect(page.get_by_role("button", name="Large print", pressed=True)).to_be_visible()
    check(page, "start screen")
    page.get_by_role("link", name="Resume").press("Enter")
    page.locator(".round-entry").wait_for()
    assert page.evaluate(ROOT_FONT) == "24px"
    check(page, "score sheet")
    press(page, "Menu")
    page.get_by_role("switch", name="Large print").press("Space")
    expect(page.locator("html")).to_have_css("font-size", "16px")


def test_large_print_is_not_offered_when_it_has_come_by_itself(home):
    page = home.device((180, 340))
    page.goto(home.url)
    expect(page.locator(".large-print .starts")).to_have_count(1)
    assert (page.get_by_role("button", name="Large print").count(), page.evaluate(ROOT_FONT)) == (0, "16px")


@pytest.mark.parametrize("speed", [200])
def test_a_finished_game_against_bots_does_not_hide_an_unfinished_one(home):
    device = Device(home.server)
    device.play_bots()
    page = home.browser_of(device)
    page.goto(home.url)
    expect(page.locator(".recents a")).to_contain_text("Rematch")
    unfinished = device.new_table(bots=["steady"], start=True)
    device.play_bots()
    page.reload()
    expect(page.get_by_role("link", name="Resume")).to_have_attribute("href", f"/t/{unfinished.table_id}")


def test_in_large_print_a_newcomer_sees_both_the_lesson_and_the_way_to_a_deal(home):
    page = home.device((180, 320))
    page.goto(home.url)
    for name in "Learn to play", "Play the bots":
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
