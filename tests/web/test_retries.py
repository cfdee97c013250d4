"""An unanswered move outlasts a reload, and what the first release left in a browser still opens."""

import json

import pytest

from harness.browsers import DESKTOP, cards_in, expect, open_form, press, secret_of, slot, until
from harness.games import game_with
from thirtyone import Rules


@pytest.fixture
def path(home):
    return home.lay(game_with(Rules(), ["AH 3H KS", "2C 5D 9S"], "9H", "QD 2D 3D"))


def stored_move(page, path):
    return page.evaluate("(path) => JSON.parse(localStorage['thirtyone.seats'])[path].pending", path)


def go_offline(home, *pages):
    home.server.kill()
    for page in pages:
        expect(page.locator("#offline")).to_contain_text("Offline")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.locator(".table").wait_for()
    return tab


def test_a_move_made_offline_outlasts_a_reload_and_acts_once(home, path):
    ann = home.sit(path)
    go_offline(home, ann)
    ann.keyboard.press("d")
    move = stored_move(ann, path)
    ann.goto("about:blank")
    home.server.start()
    ann.goto(home.url + path)
    expect(slot(ann, "QD")).to_be_visible()
    assert stored_move(ann, path) is None

    # The answer might have been lost instead, and then the same move is sent after it was played.
    again = home.device_with(seats={path: {"secret": secret_of(0), "pending": move}})
    again.goto(home.url + path)
    until(again, f"!JSON.parse(localStorage['thirtyone.seats'])['{path}'].pending")
    assert cards_in(again) == ["KS", "AH", "3H", "QD"]
    expect(again.locator("#toast")).to_be_empty()


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"type": "move", "id": "old", "game": 1, "position": 0, "move": "knock"}, "The table has moved on"),
        ({"id": "damaged"}, "could not be read"),
    ],
)
def test_a_stored_move_that_is_refused_is_dropped(home, path, move, message):
    ann = home.device_with(seats={path: {"secret": secret_of(0), "pending": move}})
    ann.goto(home.url + path)
    expect(ann.locator("#toast")).to_contain_text(message)
    assert stored_move(ann, path) is None
    press(ann, "Draw", exact=True)
    expect(slot(ann, "QD")).to_be_visible()


def test_of_two_tabs_that_moved_offline_one_is_played_and_both_go_on(home, path):
    first = home.sit(path)
    second = second_tab(first)
    go_offline(home, first, second)
    for tab in first, second:
        tab.keyboard.press("d")
    home.server.start()
    for tab in first, second:
        expect(slot(tab, "QD")).to_be_visible()
    # One tab may write back the other's answered move, which is then dropped when it is sent again.
    second.reload()
    until(second, f"!JSON.parse(localStorage['thirtyone.seats'])['{path}'].pending")
    slot(second, "KS").tap()
    expect(first.locator(".prompt")).to_have_text("Bo's turn")
    assert cards_in(first, "pile") == ["9H", "KS"]


def test_an_answer_to_one_tab_leaves_what_another_has_stored(home, path):
    first = home.sit(path)
    second = second_tab(first)
    go_offline(home, first, second)
    first.keyboard.press("d")
    until(second, f"JSON.parse(localStorage['thirtyone.seats'])['{path}'].pending")
    second.keyboard.press("t")
    slot(second, "KS").tap()
    second.close()
    until(first, "localStorage['thirtyone.seats'].includes('take')")
    home.server.start()
    expect(slot(first, "QD")).to_be_visible()
    assert stored_move(first, path)["move"] == "take"


@pytest.mark.parametrize(
    "blocking",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_a_move_still_outlasts_a_lost_connection(home, path, blocking):
    ann = home.sit(path)
    ann.evaluate(f"() => {{ {blocking}; }}")
    go_offline(home, ann)
    ann.keyboard.press("d")
    home.server.start()
    slot(ann, "QD").tap()
    expect(ann.locator(".prompt")).to_have_text("Bo's turn")


def test_what_the_first_release_stored_opens_whole(home, path):
    secret = secret_of(5).replace(" ", "_")
    made = json.loads(home.server.http("/api/sheets", {"secret": secret, "setup": {"players": ["Cy", "Di"]}})[2])
    sheet, board = f"/s/{made['id']}", f"/b/{made['board']}"
    outcome = {"kind": "showdown", "losers": [1], "holders": [], "knocker": None}
    unanswered = {"type": "round", "outcome": outcome, "id": "0123456789abcdef", "position": 0}
    house = {"title": "Draw, with house rules", "options": Rules(lives=5).to_dict()}
    page = home.device_with(
        DESKTOP,
        seats={
            path: {"secret": secret_of(0), "read": [1, 0], "label": "Ann, Bo · Draw", "seen": 3},
            sheet: {"secret": secret, "label": "Score: Cy, Di", "seen": 2, "pending": unanswered},
            board: {"secret": secret_of(6), "label": "Scoreboard: Cy, Di", "seen": 1},
        },
        preferences={"name": "Ann", "game": "house", "house": house, "players": ["Cy", "Di"], "level": "expert"}
        | {"bots": 5, "sound": False, "fourColours": True, "shortcuts": False},
    )
    page.goto(home.url)
    open_form(page)
    for label, value in ("Your name", "Ann"), ("Bots", "5"), ("Level", "expert"):
        expect(page.locator("form").get_by_label(label)).to_have_value(value)
    expect(page.get_by_role("radio", name="Your house rules")).to_be_checked()
    press(page, "Close")
    press(page, "All your games")
    assert [link.get_attribute("href") for link in page.locator("dialog a").all()] == [path, sheet]

    page.goto(home.url + path)
    expect(slot(page, "AH")).to_be_visible()
    press(page, "Menu")
    switches = [page.get_by_role("switch", name=name) for name in ("Sound", "Four-colour deck", "Keyboard shortcuts")]
    assert [switch.is_checked() for switch in switches] == [False, True, False]

    page.goto(home.url + sheet)
    expect(page.locator(".round-entry h1")).to_have_text("Round 2")
    page.goto(home.url + "/s")
    expect(page.get_by_label("Player 2")).to_have_value("Di")
