"""The game with no server, from a plain file server and then with no network."""

import json
import random
import shutil
from contextlib import suppress
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from harness.browsers import WEB, cards_in, check, expect, open_form, play_the_bots, play_until, press, until
from harness.layout import cut_off_text
from harness.puzzles import daily_answers, give_answer
from harness.site import STORED, build_site, downloaded, draw_a_card, go_home, holds, with_script
from thirtyone import Game
from thirtyone.coach.daily import daily_view
from thirtyone.storage.database import VERSION


def short(preset):
    return {"game": "house", "house": {"preset": preset, "options": {"lives": 1}}, "bots": 1}


def choose_file(page, path):
    with page.expect_file_chooser() as chooser:
        press(page, "Load saved data")
    chooser.value.set_files(path)


def test_the_daily_puzzle_shows_its_cards_before_python_has_started(visit, host):
    host.dropped = ("game.zip.gzip",)
    page = visit(host.url, game="widow")
    day = date.fromisoformat(page.evaluate("new Date().toLocaleDateString('sv')"))
    page.get_by_role("link", name="Daily puzzle").press("Enter")
    page.locator(".puzzle .hand").wait_for()
    assert sorted(cards_in(page)) == sorted(map(str, daily_view("widow", day).hand))
    give_answer(page, daily_answers(day, "widow")[0])
    host.dropped = ()
    page.locator(".prompt.right").wait_for()
    page.goto(host.url)
    page.get_by_role("link", name="Daily puzzle").press("Enter")
    page.locator(".prompt.right").wait_for()


@pytest.mark.usefixtures("axe")
def test_once_opened_everything_plays_with_no_network(visit, host):
    page, urls = visit(host.url, name="Ann", level="expert", **short("widow")), []
    page.context.on("request", lambda request: urls.append(request.url))
    page.locator("#starting progress").wait_for()
    assert page.locator(".starts").is_visible()
    page.get_by_text(STORED).wait_for()
    assert host.sent < 10_000_000
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    host.stop()
    page.goto(host.url)

    play_the_bots(page)
    # One key only: a second could still be on its way as a move, and meanwhile the Hint button does nothing.
    play_until([page], ["opening"], random.Random(1))
    page.keyboard.press("p")
    page.locator(".my-turn [data-place=widow]").first.wait_for()
    press(page, "Hint")
    page.locator(".hint-text").wait_for()
    play_until([page], ["winner"], random.Random(1))
    press(page, "Menu")
    assert Game.from_record(json.loads(downloaded(page, "Record").path().read_bytes())).winner is not None
    press(page, "Close")
    press(page, "Review")
    page.get_by_text("How the game went, round by round").wait_for()

    page.evaluate("history.go(-2)")
    page.get_by_role("link", name="Daily puzzle").press("Enter")
    page.locator(".puzzle .hand").wait_for()
    press(page, "Back")
    press(page, "Replay")
    page.get_by_role("button", name="Next").first.wait_for()
    page.keyboard.press("Escape")
    check(page, "my page")
    press(page, "Course")
    press(page, "Knock chart")
    page.locator(".knock-chart[aria-busy=false]").wait_for()
    page.keyboard.press("Escape")
    page.locator("[data-key=drill-take]").press("Enter")
    press(page, "Back")
    press(page, "Close")

    page.get_by_role("link", name="Start screen").press("Enter")
    press(page, "Learn to play")
    press(page, "Widow Swap cards")
    page.get_by_text("Collect cards").first.wait_for()
    go_home(page)

    press(page, "Play with others")
    page.get_by_text("Public relays will introduce").wait_for()
    press(page, "Add someone on this device")
    page.get_by_label("Name", exact=True).fill("Mia")
    page.keyboard.press("Enter")
    page.get_by_text("On Ann's device").wait_for()
    press(page, "Start the game")
    page.locator(".handing-over").wait_for()
    go_home(page)

    page.get_by_role("link", name="Keep score").press("Enter")
    page.locator("[name=player-1]").fill("Ben")
    page.locator(".bottom-bar .primary").press("Enter")
    for number in (1, 2):
        page.get_by_role("heading", name=f"Round {number}").wait_for()
        page.locator(".standing .tile").last.press("Enter")
        page.locator(".entry .primary[aria-disabled=false]").press("Enter")
    page.get_by_text("Ann wins").first.wait_for()
    press(page, "Menu")
    press(page, "League")
    page.get_by_text("More", exact=True).press("Enter")
    assert "Ann" in downloaded(page, "CSV").path().read_text(encoding="utf-8-sig")
    page.keyboard.press("Escape")
    go_home(page)

    page.get_by_label("Language").select_option("de")
    page.locator(".starts .primary:has-text('Spielen')").press("Enter")
    page.get_by_role("heading", name="Runde 1").first.wait_for()
    assert cut_off_text(page) == []
    assert [url for url in urls if not url.startswith((host.url, "blob:", "data:"))] == []


def test_a_turn_survives_a_killed_tab_a_second_tab_and_a_move_to_another_device(visit, host):
    from playwright.sync_api import Error

    first = visit(host.url, name="Ann", face="owl", bots=1)
    hand, url = draw_a_card(first), first.url
    with suppress(Error):
        first.goto("chrome://crash")

    second = first.context.new_page()
    second.goto(url)
    assert holds(second, hand)
    third = first.context.new_page()
    third.goto(host.url)
    second.get_by_text("The game is now open in another tab").wait_for()
    assert second.locator(".table").count() == 0
    third.get_by_role("link", name="My page").press("Enter")
    saved = downloaded(third, "Save my data")

    other = visit(f"{host.url}?me")
    choose_file(other, WEB / "icon.svg")
    other.get_by_text("Nothing has changed").wait_for()
    choose_file(other, saved.path())
    press(other, "Load", exact=True)
    other.locator("main").get_by_text("The saved data is loaded.").wait_for()
    other.get_by_role("link", name="Start screen").press("Enter")
    open_form(other)
    expect(other.get_by_label("Your name")).to_have_value("Ann")
    press(other, "Close")
    other.get_by_text("Resume").click()
    assert holds(other, hand)


@pytest.mark.usefixtures("axe")
def test_a_saved_file_is_dated_and_its_load_is_described_and_can_be_undone_once(visit, host):
    zone = ZoneInfo("Pacific/Kiritimati")
    page, before = visit(f"{host.url}?me", timezone=zone.key, name="Ann", bots=1), datetime.now(zone)
    empty, undo = downloaded(page, "Save my data"), page.get_by_role("button", name="Undo the last load")
    assert empty.suggested_filename in {f"thirtyone-{day:%Y-%m-%d}.zip" for day in (before, datetime.now(zone))}
    page.get_by_role("link", name="Start screen").press("Enter")
    page.get_by_label("Your name").fill("Bo")
    hand = draw_a_card(page)
    go_home(page)
    page.get_by_role("link", name="My page").press("Enter")
    in_play = page.get_by_role("row", name="Games in play").get_by_role("cell")

    def load(device_and_file):
        choose_file(page, empty.path())
        expect(in_play).to_have_text(device_and_file)
        check(page, "loading")
        assert cut_off_text(page) == []
        press(page, "Load", exact=True)
        page.locator("main").get_by_text("The saved data is loaded.").wait_for()

    load(["1", "0"])
    undo.press("Enter")
    expect(in_play).to_have_text(["0", "1"])
    press(page, "Undo", exact=True)
    page.locator("main").get_by_text("Undone.").wait_for()
    page.locator(".my-page").wait_for()
    assert undo.count() == 0
    page.get_by_role("link", name="Start screen").press("Enter")
    open_form(page)
    expect(page.get_by_label("Your name")).to_have_value("Bo")
    press(page, "Close")
    page.get_by_text("Resume").click()
    assert holds(page, hand)

    go_home(page)
    page.get_by_role("link", name="My page").press("Enter")
    load(["1", "0"])
    press(page, "Licences")
    page.get_by_text("Mozilla Public License").wait_for()
    press(page, "Close")
    for name in "Erase my data", "Erase":
        press(page, name, exact=True)
    page.get_by_text("Nothing was stored").wait_for()
    for name in "Go to the start", "My page":
        page.get_by_role("link", name=name).press("Enter")
    page.locator(".my-page").wait_for()
    assert undo.count() == 0


def test_a_tab_that_has_missed_the_news_of_another_still_cannot_write_and_a_full_disk_says_so(visit, host):
    page = visit(host.url, bots=1)
    # This notice would otherwise take the place of the refusal.
    page.get_by_text(STORED).wait_for()
    hand = draw_a_card(page)
    [worker] = page.workers
    # This comes last in a write, so the blocks before it must be taken back.
    worker.evaluate(
        "() => { IDBObjectStore.prototype.delete = () => { throw new DOMException('', 'QuotaExceededError') } }"
    )
    page.keyboard.press("1")
    page.get_by_text("this device's storage is full").wait_for()
    assert cards_in(page) == hand
    page.evaluate(
        """() => new Promise((done) => {
            indexedDB.open("thirtyone").onsuccess = ({ target }) => {
                const owner = target.result.transaction("owner", "readwrite").objectStore("owner");
                owner.put("another tab", "tab").onsuccess = done;
            };
        }).then(() => {})"""
    )
    page.keyboard.press("1")
    page.get_by_text("The game is now open in another tab").wait_for()
    page.evaluate("localStorage.removeItem('thirtyone.seats')")
    press(page, "Play here")
    assert holds(page, hand)


def test_a_new_version_waits_for_the_start_screen_and_upgrades_the_games(visit, host, site, tmp_path):
    package = shutil.copytree(WEB.parent, tmp_path / "thirtyone", ignore=shutil.ignore_patterns("__pycache__"))
    for name, old, new in (
        ("storage/database.py", f"VERSION = {VERSION}", f"VERSION = {VERSION + 1}"),
        ("storage/connection.py", "\ndef connect(", '\nMIGRATIONS += (("CREATE TABLE later (id)",),)\ndef connect('),
        (
            "storage/listing.py",
            "\ndef rooms_of(",
            "\ndef rooms_of(db, *rest):\n    db.execute('SELECT * FROM later')\n"
            "    return earlier(db, *rest)\ndef earlier(",
        ),
        ("web/js/me/own-device.js", '"Your data"', '"Your later data"'),
    ):
        (package / name).write_text((package / name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    later = build_site(tmp_path / "later", speed=200, package=package)
    [old_version], [new_version] = (folder.glob("v-*") for folder in (site, later))
    version = "document.querySelector('script').src"

    page = visit(host.url, bots=1)
    page.get_by_text(STORED).wait_for()
    hand = draw_a_card(page)
    host.serve(later)
    page.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})")
    until(page, "(await navigator.serviceWorker.ready).waiting")
    host.stop()
    page.reload()
    assert holds(page, hand) and old_version.name in page.evaluate(version)
    press(page, "Menu")
    with page.expect_event("load"):
        page.get_by_role("link", name="Start screen").press("Enter")
    page.get_by_role("link", name="My page").press("Enter")
    page.get_by_text("Your later data").wait_for()
    until(page, "(await caches.keys()).length === 1")
    assert page.evaluate("caches.keys()")[0].endswith(new_version.name)
    page.go_back()
    page.get_by_text("Resume").click()
    assert holds(page, hand)


@pytest.mark.usefixtures("axe")
@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("delete self.WebAssembly", "cannot run the game by itself"),
        ("WebAssembly.validate = () => false", "cannot run the game by itself"),
        ("this is not a script", "cannot run the game by itself"),
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }", "does not let the site store games"),
        ("self.fetch = async () => new Response('', { status: 404 })", "could not be downloaded"),
    ],
)
def test_where_it_cannot_start_it_says_why(visit, host, site, tmp_path, fault, said):
    host.serve(with_script(site, tmp_path / "site", fault))
    page = visit(host.url)
    page.get_by_text(said).wait_for()
    assert page.get_by_text("A server is a computer").count() == ("cannot run" in said)
    check(page, "stopped")
    page.errors.clear()


def test_safari_is_warned_and_lasting_storage_is_asked_for(visit, host):
    safari = """Object.defineProperty(Navigator.prototype, 'vendor', { get: () => 'Apple Computer, Inc.' });
        navigator.storage.persist = async () => (window.asked = true)"""
    page = visit(host.url, safari)
    page.get_by_text("Safari may erase your games").wait_for()
    play_the_bots(page)
    until(page, "window.asked")


def test_the_served_page_can_be_installed_and_says_when_it_is_offline(home):
    page = home.device(locale="de-DE")
    page.goto(home.server.url)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == f"{home.server.url}/"
    assert [
        home.server.http(icon["url"].removeprefix(home.server.url))[0] for icon in manifest["manifest"]["icons"]
    ] == [200, 200]
    until(page, "(await navigator.serviceWorker.ready).active.state === 'activated'")
    home.server.kill()
    page.goto(home.server.url)
    page.get_by_role("heading", name="Du bist offline").wait_for()
    home.server.start()
    page.locator(".starts").wait_for()


def test_back_passes_over_a_table_that_was_left(visit, host):
    page = visit(host.url, bots=1)
    draw_a_card(page)
    for name in ("Players", "Options for Player", "Leave the table", "Leave"):
        press(page, name)
    page.locator(".starts").wait_for()
    visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    behind = [entry["url"] for entry in visited["entries"][: visited["currentIndex"]]]
    assert behind == ["about:blank", host.url]
