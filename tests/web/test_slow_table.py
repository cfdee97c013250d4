"""A game over the week, in the page."""

import random

import pytest

from harness.browsers import act, check, expect, join, open_table, press, situation
from harness.layout import cut_off_text, layout_faults


@pytest.fixture
def speed():
    return 1


@pytest.mark.usefixtures("axe")
def test_a_family_chooses_it_and_whoever_returns_is_told_what_happened(home):
    ann, ben = home.device(), home.device()
    open_table(ann, home.url, bots=1)
    ann.get_by_role("radio", name="Over the week").check()
    ann.get_by_text("1 changed").wait_for()
    for game in "Widow", "Draw":
        ann.get_by_role("radio", name=game).first.press("Space")
        # The week's round limit stays, so there is nothing to ask about.
        expect(ann.get_by_role("radio", name=game).first).to_be_checked()
        assert not ann.get_by_text("drops your changes").count()
    ann.get_by_text("It ends after 4 rounds at most").wait_for()
    ann.get_by_label("Table's name").fill("<b>Sundays")
    ann.keyboard.press("Enter")
    join(ben, link := ann.url, "Ben")
    expect(ben.get_by_role("heading", name="<b>Sundays")).to_be_visible()
    check(ann, "lobby")
    ben.goto(home.url)
    press(ann, "Start the game")
    ann.locator(".table").wait_for()
    ann.evaluate("() => { navigator.share = async ({ text }) => { window.shared = text } }")
    nudge = ann.get_by_role("button", name="Nudge Ben")
    while not nudge.count():
        if situation(ann) != "waiting":
            ann.keyboard.press("d" if situation(ann) == "pile" else "1")
        ann.wait_for_timeout(50)
    assert ann.get_by_text("Let a bot play").count() == 0 and "until" in ann.locator(".prompt").inner_text()
    nudge.press("Enter")
    assert ann.evaluate("shared") == f"Ben, it is your turn at Thirty-one. {link}"
    ann.goto(home.url)

    ben.reload()
    ben.get_by_role("link", name="<b>Sundays · Draw with house rules Your turn").press("Enter")
    ben.locator(".my-turn").wait_for()
    ben.keyboard.press("Escape")
    while situation(ben) != "waiting":
        act(ben, random.Random(0))
    ben.goto(home.url)
    ann.goto(link)
    ann.locator(".my-turn").wait_for()
    missed = ann.get_by_role("dialog", name="While you were away")
    expect(missed).to_contain_text("Ben took")
    assert missed.locator("time").count() > 0 and "You drew" not in missed.get_by_role("list").inner_text()
    check(ann, "what was missed")
    assert cut_off_text(ann) == []
    ann.evaluate("async () => (await import('/static/js/shared/notices.js')).toast('News. '.repeat(60))")
    assert layout_faults(ann, "#toast p, dialog header, dialog .primary") == []
    missed.locator(".primary").press("Enter")
    ann.reload()
    ann.locator(".my-turn").wait_for()
    assert missed.count() == 0


def test_changes_that_are_made_before_any_is_answered_build_on_one_another(home):
    ann = home.device()
    open_table(ann, home.url)
    ann.evaluate(
        """() => {
            const [held, { send }] = [[], WebSocket.prototype];
            WebSocket.prototype.send = function (text) { held.push(() => send.call(this, text)) };
            window.release = () => held.forEach((each) => each());
        }"""
    )
    ann.get_by_role("radio", name="Over the week").press("Space")
    ann.get_by_role("combobox", name="Bots' pace").select_option("fast")
    ann.locator(".house-rules > summary").press("Enter")
    ann.get_by_role("combobox", name="Lives").first.select_option("5")
    ann.evaluate("release()")
    ann.get_by_text("2 changed").wait_for()
    for name, value in ("Turn timer", "86400"), ("Bots' pace", "fast"):
        expect(ann.get_by_role("combobox", name=name)).to_have_value(value)


def test_a_quick_timer_takes_back_the_round_limit_that_came_with_the_week(home):
    ann = home.device_with(seats={}, preferences={"name": "Ann", "game": "draw"})
    ann.goto(home.url)
    press(ann, "Play with others")
    ann.get_by_role("radio", name="Over the week").press("Space")
    expect(ann.get_by_text("1 changed")).to_be_visible()
    ann.get_by_role("combobox", name="Turn timer").select_option("15")
    expect(ann.get_by_role("radio", name="Now, together")).to_be_checked()
    expect(ann.get_by_text("1 changed")).to_have_count(0)
