"""What every screen owes its reader: to fit, to be accessible and to be light."""

import json

import pytest

from harness.browsers import DESKTOP, check, expect, open_table, press, resize
from harness.clients import new_sheet
from harness.games import game_with
from harness.layout import HOME_PARTS, REVEAL_PARTS, TABLE_PARTS, faults_at_any_size, layout_faults
from harness.walk import Enlargement, enlarged
from thirtyone import Rules
from thirtyone.table.roster import BOT_NAMES

NINE = [f"{rank}H {rank}S {other}D" for rank, other in zip("23456789T", "3456789TJ", strict=True)]
LONG_NAMES = [f"Grandma Josephine {number}" for number in range(1, 10)]


@pytest.mark.parametrize("speed", [0.001])
@pytest.mark.parametrize(
    ("preset", "players", "lives"), [("draw", 9, 4), ("widow", 9, 1), ("widow", 2, 1), ("draw", 5, 20)]
)
def test_the_table_and_the_showdown_fit(home, preset, players, lives):
    rules, face_up = Rules.preset(preset, opening="none", lives=lives), "AC" if preset == "draw" else "AC KC 2C"
    game = game_with(rules, NINE[:players], face_up, moves=["knock", *["pass"] * (players - 2)])
    page = home.sit(home.lay(game, range(players - 1), LONG_NAMES[:players]), players - 1)
    page.keyboard.press("t" if preset == "draw" else "1")
    assert faults_at_any_size(page, TABLE_PARTS) == []
    page.keyboard.press("Escape")
    page.keyboard.press("p")
    expect(page.locator(".seat.showing")).to_have_count(players)
    assert faults_at_any_size(page, REVEAL_PARTS) == []


@pytest.mark.parametrize("speed", [0.001])
@pytest.mark.parametrize(("preset", "players"), [("draw", 2), ("draw", 9), ("widow", 4), ("widow", 9)])
def test_at_twice_the_size_a_turn_needs_no_scrolling(home, preset, players):
    game = game_with(Rules.preset(preset, opening="none"), NINE[:players], "AC" if preset == "draw" else "AC KC 2C")
    page = home.sit(home.lay(game, range(1, players), LONG_NAMES[:players]))
    page.keyboard.press("t" if preset == "draw" else "1")
    for way, window in ("text", "360x680"), ("zoom", "360x680"), ("text", "680x360"):
        with enlarged(page, Enlargement(way, "200", window)):
            assert layout_faults(page, TABLE_PARTS) == [], (way, window)
            boxes = "(all) => all.map((e) => [e.offsetWidth, Math.round(e.getBoundingClientRect().top)])"
            assert len({width for width, _ in page.locator(".slot .card").evaluate_all(boxes)}) == 1
            assert len({top for _, top in page.locator(".seating .seat").evaluate_all(boxes)}) == 1
            expect(page.locator(".felt")).to_be_hidden()


def test_the_winners_screen_fits_nine(home):
    game = game_with(Rules(lives=1), ["AC KC QC", *NINE[1:]])
    page = home.sit(home.lay(game, names=LONG_NAMES))
    press(page, "See who won")
    assert faults_at_any_size(page, ".winner-page header, .winner-page .panel, .next-steps .button") == []


def test_one_tap_deals_from_a_light_page_that_fits(home):
    # German is the heavier, because it has a catalogue to fetch.
    page, urls = home.device(locale="de-DE"), set()
    page.on("request", lambda request: urls.add(request.url))
    page.goto(home.url)
    page.locator(".starts").wait_for()
    assert faults_at_any_size(page, HOME_PARTS) == []
    page.locator(".starts .primary").tap()
    page.locator(".hand .card").first.wait_for(state="attached")
    assert all(url.startswith(home.url) for url in urls)
    packed = {"accept-encoding": "gzip"}
    assert sum(len(home.server.http(url.removeprefix(home.url), None, packed)[2]) for url in list(urls)) < 200_000


@pytest.mark.usefixtures("axe")
@pytest.mark.parametrize("house", [None, {"title": "Draw with four tokens", "options": {"lives": 4}}])
def test_the_first_screen_fits_with_games_to_go_back_to(home, house):
    sheets = [new_sheet(home.server) for _ in range(9)]
    paths = [sheet.table_id.replace("sheets", "/s") for sheet in sheets]
    seats = {path: {"secret": sheets[at].secret, "label": "Score", "seen": at} for at, path in enumerate(paths)}
    kept = {"thirtyone.seats": seats, "thirtyone.preferences": {"house": house}}
    stored = [{"name": name, "value": json.dumps(value)} for name, value in kept.items()]
    page = home.device(storage_state={"cookies": [], "origins": [{"origin": home.url, "localStorage": stored}]})
    page.goto(home.url)
    expect(page.get_by_role("link", name="Resume")).to_have_attribute("href", paths[8])
    assert faults_at_any_size(page, HOME_PARTS) == []
    check(page, "first screen")
    press(page, "All your games")
    expect(page.locator("dialog .recent")).to_have_count(9)
    check(page, "earlier games")
    check_dialog(page, "Close", "Game, bots and name")


def check_dialog(page, *buttons):
    for name in buttons:
        press(page, name)
    expect(page.get_by_role("dialog")).to_be_visible()
    check(page, buttons[-1])


@pytest.mark.usefixtures("axe")
def test_the_screens_before_a_game_are_accessible(home):
    page = home.device()
    open_table(page, home.url, bots=1)
    page.get_by_text("House rules").click()
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_label("Lowest hand that may knock").select_option("30")
    page.locator(".warning").wait_for()
    page.locator(".qr img").wait_for()
    resize(page, (1280, 2400))
    check(page, "lobby")
    check_dialog(page, "Options for Ann", "Change my name")
    guest = home.device()
    for url, ready in [(page.url, "form"), (f"{home.url}/t/nothing", "a.button"), (home.url, ".starts")]:
        guest.goto(url)
        guest.locator(ready).wait_for()
        check(guest, url)


@pytest.mark.usefixtures("axe")
def test_a_game_and_its_dialogs_are_accessible(home):
    path = home.lay(game_with(Rules(lives=1), NINE[:2], "AC"))
    ann, bo = home.sit(path), home.sit(path, 1, DESKTOP)
    ann.keyboard.press("t")
    check(ann, "discarding")
    ann.keyboard.press("Escape")
    for buttons in ["Menu"], ["Rules"], ["History"], ["Players"], ["Players", "Options for Bo"]:
        check_dialog(ann, *buttons)
        press(ann, "Close")
    check_dialog(ann, "Players", "Options for Bo", "Hand the seat back")
    press(ann, "Close")
    check_dialog(ann, "Knock")
    press(ann, "Knock")
    expect(bo.locator(".last-turn")).to_be_visible()
    check(bo, "last turn")
    press(bo, "Pass")
    bo.locator(".round-over").wait_for()
    check(bo, "showdown")
    press(bo, "See who won")
    check(bo, "winner")


@pytest.mark.usefixtures("axe")
def test_the_widow_is_accessible(home):
    path = home.lay(game_with(Rules.preset("widow"), NINE[:2], "AC KC 2C"))
    ann = home.sit(path)
    check(ann, "face down")
    press(ann, "Keep my hand")
    expect(ann.locator("[data-place=widow]")).to_have_count(3)
    home.server.kill()
    expect(ann.locator("#offline")).to_contain_text("Offline")
    check(ann, "face up and offline")


@pytest.mark.parametrize(("preset", "face_up"), [("draw", "AC"), ("widow", "AC KC 2C")])
def test_a_narrow_phone_shows_each_bots_level_whole(home, preset, face_up):
    game = game_with(Rules.preset(preset, opening="none"), NINE, face_up)
    page = home.sit(home.lay(game, range(1, 9), ["Ann", *BOT_NAMES[:8]]), size=(320, 568))
    # The table's bots are steady, and this is the level with the longest name.
    shortened = "(all) => all.map((e) => { e.textContent = 'Beginner'; return e.scrollWidth > e.clientWidth; })"
    assert page.locator(".level").evaluate_all(shortened) == [False] * 8
    assert layout_faults(page, TABLE_PARTS) == []


def test_each_caller_waits_for_a_style_sheet_that_is_on_its_way(home):
    page = home.device()
    page.goto(home.url)
    script = """async () => {
        const { loadStyles } = await import("/static/js/shared/dom.js");
        const loaded = () => [...document.styleSheets].filter(({ href }) => href.endsWith("/course.css")).length;
        return Promise.all([1, 2].map(() => loadStyles("course").then(loaded)));
    }"""
    assert page.evaluate(script) == [1, 1]
