"""What real use trips over: slow links, Back, pasted links, other keyboards, forced colours and forms."""

import json
import time

import pytest

from harness import faults
from harness.browsers import Home, cards_in, click_at, expect, join, open_form, open_table, press, until
from harness.clients import eventually
from harness.devices import Device
from harness.games import game_with
from thirtyone import Rules

HANDS = ["AH 3H KS", "2C 4D 6S"]


@pytest.fixture
def speed():
    return 0.001


@pytest.fixture
def path(home):
    return home.lay(game_with(Rules(), HANDS, "9H", "QD 2D 3D"))


class SlowLink:
    """Holds back what a page sends while `held` is a list."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/socket*", self._route)

    def _route(self, socket):
        self._server = socket.connect_to_server()
        socket.on_message(lambda text: self._server.send(text) if self.held is None else self.held.append(text))

    def release(self):
        held, self.held = self.held, None
        for text in held:
            self._server.send(text)
        return [kind for text in held if (kind := json.loads(text)["type"]) != "ping"]


def open_sheet(home, page_hook=lambda page: None):
    device = Device(home.server)
    sheet, page = device.new_sheet(), home.browser_of(device)
    hooked = page_hook(page)
    page.goto(home.url + sheet.table_id.replace("sheets", "/s"))
    page.locator(".round-entry").wait_for()
    return sheet, page, hooked


def test_a_move_made_offline_shows_as_waiting_and_a_second_tap_is_answered(home, path):
    ann = home.sit(path)
    home.server.kill()
    ann.locator("#offline p").wait_for()
    ann.keyboard.press("d")
    expect(ann.locator(".prompt")).to_have_text("Your move is waiting to be sent…")
    assert ann.locator(".playable, .actions [aria-disabled=false]").count() == 0
    ann.keyboard.press("t")
    expect(ann.locator("#toast")).to_contain_text("Your move is kept")
    home.server.start()
    expect(ann.locator(".prompt")).to_have_text("Choose a card to discard")
    assert cards_in(ann)[-1] == "QD"
    expect(ann.locator("#toast")).to_be_empty()


def test_no_socket_is_tried_while_the_server_is_down(home, path):
    ann, sockets, probes = home.sit(path), [], []
    ann.on("websocket", lambda socket: sockets.append(socket))
    ann.on("requestfailed", lambda request: probes.append(request))
    home.server.kill()
    eventually(lambda: ann.evaluate("1") and len(probes) >= 3)
    assert sockets == []
    home.server.start()
    expect(ann.locator("#offline")).to_be_empty()
    assert len(sockets) == 1


def test_on_a_slow_link_two_taps_add_one_bot(home):
    page = home.device()
    link = SlowLink(page)
    open_table(page, home.url)
    link.held = []
    for _ in range(2):
        press(page, "Add a bot: Steady")
    eventually(lambda: page.evaluate("1") and link.held)
    assert link.release() == ["add_bot"]
    expect(page.locator(".member-list li")).to_have_count(2)


def test_on_a_slow_link_a_second_tap_on_undo_picks_nobody(home):
    sheet, page, link = open_sheet(home, SlowLink)
    assert sheet.change("round") is None
    page.get_by_role("heading", name="Round 2").wait_for()
    press(page, "Undo")
    page.get_by_text("Bo will have three tokens. The deal moves from Bo to Ann.").wait_for()
    button = page.locator("dialog .primary").bounding_box()
    spot, link.held = (button["x"] + 20, button["y"] + 4), []
    page.locator("dialog").evaluate(
        "(e) => new MutationObserver(() => { window.closedAt = Date.now() }).observe(e, { attributeFilter: ['open'] })"
    )
    click_at(page, spot, time.time() - 1)
    eventually(lambda: page.evaluate("1") and link.held)
    link.release()
    page.get_by_role("heading", name="Round 1").wait_for()
    until(page, f"document.elementFromPoint{spot}.closest('.tile')")
    click_at(page, spot, page.evaluate("closedAt") / 1000 + 0.1)
    assert page.locator(".tile[aria-pressed=true]").count() == 0


def test_back_closes_a_dialog_and_then_leaves_in_one_step(home, path):
    ann = home.sit(path)
    ann.goto(home.url)
    ann.goto(home.url + path)
    press(ann, "Menu")
    ann.evaluate("history.back()")
    until(ann, "!document.querySelector('dialog[open]')")
    assert ann.url.endswith(path) and ann.locator(".table").count()
    press(ann, "Rules")
    press(ann, "Close")
    session = ann.context.new_cdp_session(ann)
    ann.evaluate("history.back()")

    def address():
        visited = session.send("Page.getNavigationHistory")
        return visited["entries"][visited["currentIndex"]]["url"]

    eventually(lambda: address() == home.url + "/")


def test_leaving_a_game_goes_to_the_start_screen(home):
    page = home.sit(home.lay(game_with(Rules(), HANDS, "9H"), [1]))
    for label in "Players", "Options for Ann", "Leave the table", "Leave":
        press(page, label, exact=True)
    page.locator(".starts").wait_for()
    assert page.locator(".recents, #toast p").count() == 0


def test_an_old_refusal_and_a_used_link_go_away(home):
    ann, ben = home.device(), home.device()
    open_table(ann, home.url)
    ben.goto(ann.url)
    ben.get_by_label("Your name").fill("You")
    ben.keyboard.press("Enter")
    expect(ben.locator("#toast")).to_contain_text("calls each reader")
    ben.get_by_label("Your name").fill("Ben")
    ben.keyboard.press("Enter")
    ben.locator(".lobby").wait_for()
    assert ben.locator("#toast p").count() == 0
    for label in "Options for Ben", "Hand the seat back":
        press(ann, label)
    link, new = ann.locator("dialog .invitation input").input_value(), home.device()
    new.goto(link.replace(link.partition("/t/")[2], link.partition("/t/")[2].upper()).replace("/t/", "/T/") + ").")
    press(new, "I am Ben")
    expect(new.locator(".member-list li").last).to_contain_text("You")
    expect(ann.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("pasted", ["{}.", "{})", "{}%20", "{}/"])
def test_a_link_with_the_end_of_its_sentence_finds_the_table(home, path, pasted):
    page = home.device()
    join(page, home.url + pasted.format(path), "Cy")
    assert page.url == home.url + path


@pytest.mark.parametrize(
    ("draw", "first"),
    [
        (("в", "KeyD"), ("1", "Digit1")),
        (("ي", "KeyD"), ("١", "Digit1")),
        (("d", "KeyD"), ("&", "Digit1")),
        (("d", "KeyH"), ("1", "Numpad1")),
    ],
    ids=["Russian", "Arabic", "French", "Dvorak"],
)
def test_shortcuts_on_other_keyboards(home, path, draw, first):
    ann = home.sit(path)
    send = "([key, code]) => dispatchEvent(new KeyboardEvent('keydown', { key, code }))"
    ann.evaluate(send, draw)
    ann.locator(".picked").wait_for()
    ann.evaluate(send, first)
    expect(ann.locator(".prompt")).to_have_text("Bo's turn")
    assert cards_in(ann, "pile")[-1] == "KS"


def test_under_forced_colours_switches_and_lost_lives_can_be_read(home):
    game = game_with(Rules(), HANDS, "9H", "", ["knock", "pass"])
    page = home.sit(home.lay(game), forced_colors="active")
    fills = page.locator(".seat.pays .lives svg > :first-child").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e).fill)"
    )
    assert [fill == "none" for fill in fills] == [False, False, True]
    press(page, "Next round")
    press(page, "Menu")
    looks = {page.get_by_role("switch", name=name).screenshot() for name in ("Sound", "Four-colour deck")}
    knob = page.get_by_role("switch", name="Sound").evaluate("(e) => getComputedStyle(e).backgroundImage")
    assert len(looks) == 2 and "gradient" in knob


def test_house_rules_open_from_the_start_screen_and_are_said_and_kept(home):
    page = home.device()
    page.goto(home.url)
    page.get_by_role("radio", name="Widow").first.check()
    press(page, "House rules")
    form = page.locator("dialog")
    form.get_by_role("combobox", name="Deck").select_option("32")
    form.get_by_role("combobox", name="Three of a kind").select_option("30.5")
    form.get_by_text("More", exact=True).press("Enter")
    for count, name in enumerate(("Best suit", "Three aces"), 3):
        form.get_by_role("switch", name=name).first.click()
        expect(form.locator(".tag")).to_have_text(f"{count} changed")
    expect(form.locator(".chosen b")).to_have_text("Widow")
    form.get_by_role("radio", name="Schwimmen").click()
    expect(form.locator(".drop-question")).to_contain_text("Deck: 32 cards")
    press(page, "Keep them")
    press(page, "Done")
    page.reload()
    expect(page.locator(".chosen")).to_contain_text("Your house rulesWidow · Deck: 32 cards ·")
    press(page, "Play the bots")
    page.locator(".table").first.wait_for()
    page.goto(home.url)
    expect(page.locator(".recents")).to_contain_text("Widow with house rules")
    expect(page.get_by_role("button", name="Play Your house rules")).to_be_visible()
    open_form(page)
    page.get_by_role("radio", name="Draw").first.check()
    press(page, "House rules")
    form.get_by_text("A change here replaces your house rules: Widow").wait_for()


def test_the_bots_pace_is_remembered(home):
    page = home.device()
    open_table(page, home.url)
    page.get_by_label("Bots' pace").select_option("fast")
    open_table(page, home.url)
    expect(page.get_by_label("Bots' pace")).to_have_value("fast")


def test_checking_the_cards_after_a_failed_knock_keeps_the_knocker(home):
    _, page, _ = open_sheet(home)
    press(page, "Bo")
    page.get_by_role("radio", name="Failed knock").check()
    press(page, "Check the cards")
    for suit, code in [(0, "AS"), (0, "9S"), (0, "2S"), (1, "4H"), (1, "3H"), (1, "2H")]:
        page.locator(".suits button").nth(suit).press("Enter")
        page.locator(f".ranks button[data-key='{code}']").press("Enter")
    page.locator(".dispute-actions .primary[aria-disabled=false]").press("Enter")
    expect(page.locator(".shown.pays")).to_contain_text("Pays 2")


def test_the_keeper_corrects_adds_drops_and_reorders(home):
    sheet, page, _ = open_sheet(home)
    assert sheet.change("round") is None
    page.get_by_role("heading", name="Round 2").wait_for()
    steps = [
        ("Options for Ann", "Anne", "Correct the name", ["Anne", "Bo", "Cy"]),
        ("Add a latecomer", "Di", "Add", ["Anne", "Bo", "Cy", "Di"]),
        ("Options for Bo", "Bo", "Bo is leaving", ["Anne", "Cy", "Di"]),
    ]
    for opener, name, confirm, playing in steps:
        for label in "Menu", "Players", opener:
            press(page, label, exact=True)
        page.get_by_label("Name", exact=True).fill(name)
        press(page, confirm, exact=True)
        expect(page.locator(".standing li:not(.out) .name")).to_have_text(playing)
    expect(page.locator(".round-summary")).to_have_text("Bo has left the game.Undo")
    expect(page.get_by_role("button", name="Di").get_by_role("img")).to_have_accessible_name("2 tokens")
    for label in "Menu", "New game", "Move Di up", "Move Di up", "Start scoring":
        press(page, label, exact=True)
    expect(page.locator(".standing .name")).to_have_text(["Di", "Anne", "Cy"])
    expect(page.locator(".tile:has(.dealer) .name")).to_have_text("Cy")


def test_the_table_the_sheet_and_the_scoreboard_ask_to_keep_the_screen_on(home, path):
    sheet, page, _ = open_sheet(home)
    page.add_init_script("window.asked = []; navigator.wakeLock = { request: async (kind) => asked.push(kind) }")
    for url, asked in (page.url, 1), (f"{home.url}/b/{sheet.sheet['board']}", 1), (home.url + path, 1), (home.url, 0):
        page.goto(url)
        page.locator("main:not(.loading)").wait_for()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate("asked") == ["screen"] * 2 * asked


def test_an_unanswered_question_about_house_rules_is_not_asked_again(home):
    house = {"preset": "draw", "options": {"lives": 5}}
    page = home.device_with(seats={}, preferences={"game": "house", "house": house})
    page.goto(home.url)
    press(page, "House rules")
    page.get_by_role("dialog").get_by_role("radio", name="Widow").first.dispatch_event("change")
    expect(page.locator(".drop-question")).to_be_visible()
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "House rules")
    expect(page.get_by_role("button", name="Back to plain Draw")).to_be_visible()
    expect(page.locator(".drop-question")).to_have_count(0)


def test_a_history_that_comes_in_pages_is_shown_whole(browser, tmp_path):
    paged = faults.setting("thirtyone.protocol.views", "EVENTS_PER_FRAME", 2)
    moves = ["draw", "discard QD", "knock", "pass"]
    with Home(browser, tmp_path / "paged", 0.001, [paged]) as home:
        page = home.sit(home.lay(game_with(Rules(), ["AH 3H KS", "2C 4D 6S"], "9H", "QD", moves)))
        press(page, "Next round")
        press(page, "History")
        expect(page.locator("dialog .history")).to_contain_text("Bo knocked")
        assert home.errors == []
