"""The player's own page: progress, games, puzzles and data."""

import json
import random

import pytest

from harness.browsers import check, expect, play_the_bots, play_until, press
from harness.devices import Device
from harness.games import won_against_one_bot
from harness.puzzles import give_answer
from thirtyone import Rules
from thirtyone.server.maintenance import today
from thirtyone.storage.daily_backups import DailyBackups


@pytest.fixture
def device(home):
    device = Device(home.server)
    for seed in range(5):
        device.play_bots("Xanthippe", seed, rules={"lives": 3, "lap_limit": 4})
    device.judged()
    return device


@pytest.fixture
def page(home, device):
    page = home.browser_of(device)
    page.goto(home.url)
    page.get_by_role("link", name="My page").press("Enter")
    page.locator(".pride").wait_for()
    return page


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


def test_a_mistake_is_done_only_if_it_is_right_at_once(page, device, axe):
    count = device.ask("practice")["left"]
    press(page, "Course")
    press(page, "Your mistakes")
    answers = device.ask("practice")["exercise"]["puzzle"]["answers"]
    give_answer(page, next(answer for answer, choice in answers.items() if not choice["sound"]))
    page.locator(".prompt.wrong").wait_for()
    check(page, "practice")
    press(page, "Next")
    page.locator(".puzzle.my-turn").wait_for()
    give_answer(page, next(iter(device.ask("practice")["exercise"]["puzzle"]["answers"])))
    page.locator(".prompt.right").wait_for()
    page.go_back()
    page.locator(".skills").wait_for()
    press(page, "Your mistakes")
    expect(page.locator(".puzzle .line")).to_contain_text(f"{count - 1} mistakes")


def test_each_figure_on_the_skill_chart_has_its_name_and_the_players_is_their_own(page, device):
    progress = device.ask("progress")
    rows = [("You", progress["skill"][-1]["cost"]), *((each["label"], each["cost"]) for each in progress["levels"])]
    costs, labels = zip(*sorted(((cost, label) for label, cost in rows), key=lambda row: row[0]), strict=True)
    press(page, "Your skill")
    page.locator(".skill svg").wait_for()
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


def test_an_erasure_says_for_how_long_the_backups_hold_the_name(home):
    home.server.stop()
    DailyBackups(home.folder, 7).make(today())
    home.server.start()
    device = Device(home.server)
    device.new_table()
    page = home.browser_of(device)
    page.goto(f"{home.url}/me")
    press(page, "Erase my data")
    expect(page.get_by_role("listitem").filter(has_text="daily backups")).to_contain_text("7 more days")
    press(page, "Erase", exact=True)
    expect(page.get_by_text("Your data has been erased.")).to_contain_text("7 more days")


def test_the_page_opens_with_totals_and_feats(page, device, axe):
    found = device.ask("achievements")
    expect(page.locator(".totals b")).to_have_text(
        [str(found[name]) for name in ("evenings", "wins", "blitzes", "best_run")]
    )
    page.locator(".pride .button").press("Enter")
    earned = [feat["name"] for feat in found["feats"] if feat["reached"] == feat["goal"]]
    expect(page.locator(".feats li")).to_have_count(len(found["feats"]))
    assert page.locator(".feats li.earned b").all_inner_texts() == earned
    check(page, "feats")


def test_any_table_of_the_ladder_is_dealt_in_the_players_game_without_their_house_rules(home, axe):
    house = {"preset": "widow", "options": Rules.preset("widow", lives=1).to_dict()}
    page = home.device_with(seats={}, preferences={"game": "house", "house": house})
    page.goto(home.url)
    page.get_by_role("link", name="The ladder").press("Enter")
    press(page, "The corner café")
    check(page, "ladder")
    press(page, "Play", exact=True)
    page.locator(".table").wait_for()
    assert sorted(page.locator(".seat .name").all_inner_texts()) == ["Bruno", "Greta", "Pip", "Player"]
    page.locator(".seat .lives[aria-label='3 lives']").first.wait_for()


def test_a_win_on_the_ladder_shows_its_stars_and_feats_and_leads_to_the_next_table(home, axe):
    page = home.sit(home.lay(won_against_one_bot(), bots=[1], characters={1: "pip"}))
    play_until([page], ["winner"], random.Random(1))
    expect(page.locator(".goals .star.fresh")).to_have_count(3)
    expect(page.locator(".new-feats")).to_contain_text("New feats")
    check(page, "stars")
    press(page, "Next table")
    page.locator(".seat", has_text="Bruno").wait_for()


def test_signing_the_others_out_asks_first_and_a_second_tap_sends_nothing(home):
    phone = Device(home.server)
    phone.new_table()
    page, held = home.browser_of(phone.linked()), []
    page.goto(f"{home.url}/me")
    for name in "Add another device", "Sign my other device out":
        press(page, name)
    page.get_by_role("heading", name="Keep only this device?").wait_for()
    assert len(phone.rooms) == 1
    page.route(
        "**/api/call*", lambda route: held.append(route) if "sign_out" in route.request.post_data else route.fallback()
    )
    for _ in range(2):
        press(page, "Sign the others out")
    while not held:
        page.wait_for_timeout(20)
    held[0].fallback()
    link = page.get_by_label("Link", exact=True).input_value()
    assert (len(held), phone.rooms) == (1, [])
    assert phone.ask("use_link", key=link.partition("#link=")[2])["name"] == "Ann"


def test_a_shared_device_signs_itself_out_unless_it_is_the_last(home):
    phone = Device(home.server)
    phone.new_table()
    tablet = phone.linked()
    for device, outcome in (tablet, "This device is signed out"), (phone, "This is your only device"):
        page = home.browser_of(device)
        page.goto(f"{home.url}/me")
        press(page, "Sign this device out")
        press(page, "Sign out", exact=True)
        page.get_by_text(outcome).first.wait_for()
    assert (len(phone.rooms), tablet.rooms) == (1, [])


def test_the_open_tabs_of_a_device_that_is_signed_out_keep_nothing_of_its_player(home, device):
    mine = home.browser_of(device.linked())
    mine.goto(f"{home.url}/me")
    finished = mine.get_by_text("Each game that you finish will be listed here")
    mine.get_by_role("heading", name="Finished games").wait_for()
    assert not finished.count()
    table = mine.context.new_page()
    table.goto(home.url)
    play_the_bots(table)
    expect(table.locator("#spoken")).to_contain_text("You hold")
    device.ask("link", sign_out=True)
    table.get_by_text("This device has been signed out").first.wait_for()
    assert "You hold" not in table.locator("#spoken").text_content()
    mine.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(finished).to_be_visible()


def test_a_device_that_was_signed_out_while_it_was_shut_forgets_the_tables_that_it_had_open(home):
    phone = Device(home.server)
    table_id, tablet = phone.new_table().table_id, home.device()
    tablet.goto(f"{home.url}/me#link={phone.ask('link')['key']}")
    press(tablet, "It is mine")
    tablet.locator(".starts").wait_for()
    tablet.goto(f"{home.url}/t/{table_id}")
    tablet.wait_for_function("() => localStorage['thirtyone.seats']?.includes('Ann')")
    tablet.goto("about:blank")
    phone.ask("link", sign_out=True)
    tablet.goto(home.url)
    tablet.wait_for_function("() => !JSON.stringify(localStorage).includes('Ann')")
    assert table_id not in tablet.evaluate("JSON.stringify(localStorage)")
