"""Keeping a seat or a sheet: with storage erased or blocked, from the released version, and on another device."""

import json

import pytest

from harness.browsers import cards_in, expect, join, open_table, press, secret_of
from harness.clients import in_turn, new_sheet
from harness.devices import Device, family, play_a_game
from harness.games import game_with
from thirtyone import Rules


@pytest.fixture
def speed():
    return 0.001


def laid(home):
    return home.lay(game_with(Rules(), ["AH 3H KS", "2C 4D 6S"], "9H"), names=["Ann", "Cleo"])


def test_a_released_browsers_rooms_become_its_players_and_outlast_its_storage(home):
    path, sheet = laid(home), new_sheet(home.server)
    sheet_path = sheet.table_id.replace("sheets", "/s")
    seats = {
        path: {"secret": secret_of(0), "label": "Ann, Cleo"},
        sheet_path: {"secret": sheet.secret, "label": "Score"},
    }
    page = home.device_with(seats=seats)
    page.goto(home.url)
    page.locator(".recents").wait_for()
    page.evaluate("localStorage.clear()")
    page.reload()
    page.get_by_role("link", name="Your turn").press("Enter")
    page.locator(".my-turn").wait_for()
    page.goto(home.url + sheet_path)
    page.get_by_role("button", name="Confirm").wait_for()


def test_with_all_site_data_blocked_the_maker_plays_while_the_tab_lives(home, playwright, chromium, tmp_path):
    (tmp_path / "profile" / "Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile" / "Default" / "Preferences").write_text(json.dumps(blocked))
    with playwright.chromium.launch_persistent_context(tmp_path / "profile", **chromium) as context:
        page = context.new_page()
        page.goto(home.url)
        assert page.evaluate("() => { try { localStorage } catch (error) { return error.name } }") == "SecurityError"
        press(page, "Play the bots")
        page.locator(".hand .card").first.wait_for()
        hand = cards_in(page)
        assert ("#" in page.url, context.cookies()) == (False, [])
        page.reload()
        page.locator(".hand .card").first.wait_for()
        assert cards_in(page) == hand


def test_a_key_that_opens_nothing_is_never_used_to_join(home):
    host, key = home.server.new_table(), "k" * 32
    page = home.device()
    page.goto(f"{home.url}/t/{host.table_id}#key={key}")
    expect(page.locator("main .warning")).to_contain_text("That link has been used or replaced")
    page.get_by_label("Your name").fill("Ben")
    press(page, "Join the table")
    page.locator(".lobby").wait_for()
    assert page.get_by_text("That link").count() == 0
    host.wait_for(lambda: len(host.table["members"]) == 2)
    assert host.guest(secret=key).table["you"] is None


def test_thats_me_on_the_join_page_takes_one_tap_from_the_host(home):
    path = laid(home)
    ann, cleo = home.sit(path), home.device()
    cleo.goto(home.url + path)
    cleo.get_by_label("Your name").fill(" cleo")
    press(cleo, "That's me")
    cleo.get_by_text("Waiting for Ann to agree that you are Cleo").wait_for()
    press(ann, "Give the seat")
    cleo.locator(".table").wait_for()
    assert sorted(cards_in(cleo)) == ["2C", "4D", "6S"]
    expect(ann.locator("#toast")).to_have_text("Cleo's seat has moved to another device.")


@pytest.mark.parametrize(("typed", "offered"), [("meme francoise", 1), ("Mémé", 1), ("Mé", 0), ("", 0)])
def test_thats_me_forgives_accents_and_a_missing_surname(home, typed, offered):
    host, page = home.server.new_table(), home.device()
    host.guest("Mémé Françoise")
    page.goto(f"{home.url}/t/{host.table_id}")
    page.get_by_label("Your name").fill(typed)
    expect(page.locator(".button.primary")).to_have_text("That's me" if offered else "Join the table")
    expect(page.get_by_text("Someone called Mémé Françoise")).to_have_count(offered)


def test_someone_who_joined_to_watch_asks_from_the_list_of_players(home):
    path = laid(home)
    ann, cleo = home.sit(path), home.device()
    join(cleo, home.url + path, "Cleo 2")
    for label in "Players", "Options for Cleo", "That's me":
        press(cleo, label, exact=True)
    press(ann, "No", exact=True)
    expect(cleo.locator("#toast")).to_have_text("The host has not given you that seat.")
    for label in "Players", "Options for Cleo", "That's me":
        press(cleo, label, exact=True)
    press(ann, "Give the seat")
    expect(cleo.locator(".hand .card")).to_have_count(3)


def test_a_personal_link_makes_a_watching_device_the_player(home):
    phone, tablet = home.device(), home.device()
    open_table(phone, home.url, "Cleo")
    table = phone.url
    join(tablet, table, "Cleo 2")
    phone.goto(f"{home.url}/me")
    press(phone, "Add another device")
    link = phone.get_by_label("Link", exact=True).input_value()
    tablet.goto(link)
    tablet.get_by_text("This is Cleo's personal link.").wait_for()
    press(tablet, "It is mine")
    tablet.get_by_role("link", name="Resume").press("Enter")
    tablet.get_by_role("heading", name="Your table").wait_for()
    press(phone, "Replace the link")
    expect(phone.get_by_label("Link", exact=True)).not_to_have_value(link)
    tablet.goto(link)
    tablet.get_by_text("That link has been replaced").wait_for()
    press(phone, "Sign my other device")
    press(phone, "Sign the others out")
    phone.get_by_text("Only this device is yours now").wait_for()
    tablet.goto(home.url)
    expect(tablet.get_by_label("Your name")).to_have_value("")


def test_the_start_screen_puts_a_table_that_waits_above_the_latest(home):
    devices, clients = family(home.server, "Ann", "Ben")
    assert clients[0].ask("start", after=0) is None
    device = devices[clients.index(in_turn(*clients)[0])]
    device.new_sheet()
    page = home.browser_of(device)
    page.goto(home.url)
    expect(page.locator(".recents a")).to_contain_text(["Your turn", "Resume"])


def test_the_winners_screen_and_the_league_have_those_who_sat_out_and_left(home):
    (phone, *_), (ann, ben, cleo, di) = family(home.server, "Ann", "Ben", "Cleo", "Di")
    play_a_game(ann, ben, cleo, di)
    assert (cleo.ask("sit", seated=False), di.ask("leave")) == (None, None)
    page = home.browser_of(phone)
    play_a_game(ann, ben)
    page.goto(f"{home.url}/t/{ann.table_id}")
    while not page.locator(".winner-page").count():
        page.keyboard.press("Enter")
    expect(page.locator(".tally li")).to_have_count(4)
    press(page, "League")
    expect(page.get_by_role("row", name="Di")).to_contain_text("Not here")
    page.get_by_text("More", exact=True).press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="Standings (CSV)").press("Enter")
    assert download.value.path().read_text(encoding="utf-8-sig").count("\n") == 5
    for label in "Start a new season", "Start it":
        press(page, label)
    page.get_by_text("No game of this season").wait_for()
    page.get_by_label("Season").select_option("1")
    expect(page.locator(".winners li")).to_have_count(2)


def test_the_host_deletes_a_table_and_it_leaves_every_start_screen(home):
    device = Device(home.server)
    ann, ben = home.browser_of(device), home.device()
    ann.goto(f"{home.url}/t/{device.new_table().table_id}")
    join(ben, ann.url, "Ben")
    for label in "Menu", "Delete this table", "Delete":
        press(ann, label, exact=True)
    for page in ann, ben:
        page.get_by_text("This table has been deleted").wait_for()
        page.goto(home.url)
        page.locator(".starts").wait_for()
        assert page.locator(".recents").count() == 0
