"""Making a move by tap, drag and key, and what keeps an accidental tap from being final."""

import json
import time

import pytest

from harness.browsers import (
    DESKTOP,
    cards_in,
    check,
    click_at,
    double_tap,
    drag,
    expect,
    middle_of,
    press,
    secret_of,
    slot,
)
from harness.games import game_with
from thirtyone import Rules

HANDS = ["AH 3H KS", "2C 5D 9S"]


def draw_game(**rules):
    return game_with(Rules(**rules), HANDS, "9H", "QD 2D 3D")


def widow_game(**rules):
    return game_with(Rules.preset("widow", opening="none", **rules), HANDS, "KH QD 2D")


def test_a_taken_card_can_go_back_unseen(home):
    path = home.lay(draw_game())
    ann, bo = home.sit(path), home.sit(path, 1)
    ann.locator("[data-place=pile]").tap()
    expect(slot(ann, "KS")).to_contain_text("leaves 23")
    ann.get_by_role("button", name="Put back").tap()
    assert cards_in(ann, "pile") == ["9H"]
    ann.keyboard.press("t")
    ann.keyboard.press("Escape")
    ann.locator("[data-place=stock]").tap()
    slot(ann, "QD").tap()
    expect(bo.locator(".prompt")).to_contain_text("Your turn")
    assert "took" not in bo.locator(".history").text_content()
    assert cards_in(bo, "pile") == ["9H", "QD"]


def test_a_double_tap_acts_once(home):
    ann = home.sit(home.lay(draw_game()))
    double_tap(ann, ann.locator("[data-place=pile]"))
    assert len(cards_in(ann)) == 4
    ann.keyboard.press("Escape")
    double_tap(ann, ann.get_by_role("button", name="Draw", exact=True))
    expect(slot(ann, "QD")).to_be_visible()
    double_tap(ann, slot(ann, "KS"))
    expect(ann.locator(".prompt")).to_have_text("Bo's turn")
    assert sorted(cards_in(ann)) == ["3H", "AH", "QD"]
    expect(ann.locator("#toast")).to_be_empty()


def test_a_knock_needs_confirming(home):
    path = home.lay(draw_game())
    ann, bo = home.sit(path), home.sit(path, 1)
    double_tap(ann, ann.get_by_role("button", name="Knock"))
    expect(ann.get_by_role("dialog")).to_contain_text("Knock with 14?")
    press(ann, "Not now")
    ann.keyboard.press("k")
    ann.keyboard.press("Enter")
    expect(ann.get_by_role("dialog")).to_be_hidden()
    expect(bo.locator(".prompt")).to_have_text("Ann's turn")
    ann.keyboard.press("k")
    press(ann, "Knock")
    expect(bo.locator(".prompt")).to_have_text("Ann knocked. Your last turn!")
    expect(bo.get_by_role("group", name="Ann")).to_contain_text("Knocked")
    expect(bo.locator("#spoken")).to_contain_text("You hold")


def test_dragging_draws_takes_and_discards(home):
    path = home.lay(draw_game())
    ann, bo = (home.sit(path, seat, DESKTOP, motion="no-preference") for seat in (0, 1))
    drag(ann, ann.locator("[data-place=stock]"), ann.locator(".bar h1"))
    drag(ann, ann.locator("[data-place=pile]"), ann.locator(".hand"))
    drag(ann, slot(ann, "KS"), ann.locator("[data-place=pile]"))
    expect(ann.locator(".worth b")).to_have_text("23")
    expect(bo.locator(".prompt")).to_contain_text("Your turn")
    drag(bo, bo.locator("[data-place=stock]"), bo.locator(".hand"))
    expect(slot(bo, "QD")).to_be_visible()
    for page in (ann, bo):
        expect(page.locator("#animations > *, .card[style*=translate]")).to_have_count(0)


def test_a_swap_by_two_taps_or_a_drag(home):
    path = home.lay(widow_game())
    ann, bo = home.sit(path), home.sit(path, 1, DESKTOP)
    slot(ann, "KH").tap()
    expect(slot(ann, "KS")).to_contain_text("makes 24")
    slot(ann, "KS").tap()
    expect(bo.locator(".prompt")).to_contain_text("Your turn")
    drag(bo, slot(bo, "2C"), slot(bo, "KS"))
    expect(bo.locator(".worth b")).to_have_text("19")
    expect(ann.locator(".hand .counts")).to_have_count(3)


def test_a_refused_move_says_why(home):
    path = home.lay(draw_game(knock_minimum=20))
    ann, bo = home.sit(path), home.sit(path, 1)
    ann.keyboard.press("k")
    expect(ann.get_by_role("alert")).to_contain_text("20")
    bo.keyboard.press("d")
    expect(bo.get_by_role("alert")).to_have_text("It is Ann's turn.")


def test_a_showdown_on_the_deal_stays_until_it_is_read(home):
    ann = home.sit(home.lay(game_with(Rules(), ["AH KH QH", HANDS[1]], "9H"), bots=[1]))
    for _ in range(2):
        expect(ann.locator(".verdict")).to_contain_text("Straight from the deal")
        expect(ann.locator(".table .card:not(.back)")).to_have_count(6)
        expect(ann.locator(".hand .slot.counts")).to_have_count(3)
        expect(ann.locator(".seat.pays")).to_contain_text("Bo")
        ann.reload()
    press(ann, "Next round")
    ann.reload()
    expect(ann.locator(".table")).to_be_visible()
    expect(ann.get_by_text("Straight from the deal")).to_have_count(0)


def test_a_tap_or_a_key_meant_for_the_table_leaves_the_showdown_up(home):
    bo = home.sit(home.lay(game_with(Rules(), HANDS, "9H", moves=["knock"])), 1)
    before = time.time()
    bo.get_by_role("button", name="Pass").focus()
    bo.keyboard.down("Enter")
    onward = bo.get_by_role("button", name="Next round")
    expect(onward).to_be_focused()
    bo.keyboard.down("Enter")
    click_at(bo, middle_of(onward), before)
    expect(onward).to_be_visible()
    click_at(bo, middle_of(onward), time.time() + 1)
    expect(onward).to_be_hidden()


def test_a_turn_survives_a_reload_and_a_restart(home):
    ann = home.sit(home.lay(draw_game()))
    expect(ann).to_have_title("● Your turn · Thirty-one")
    ann.keyboard.press("d")
    expect(slot(ann, "QD")).to_be_visible()
    ann.reload()
    expect(slot(ann, "QD")).to_be_visible()
    home.server.kill()
    expect(ann.locator("#offline")).to_contain_text("Offline")
    slot(ann, "KS").tap()
    home.server.start()
    expect(ann.locator(".prompt")).to_have_text("Bo's turn")
    expect(ann.locator("#offline")).to_be_empty()
    expect(ann).to_have_title("Thirty-one")
    assert cards_in(ann, "pile") == ["9H", "KS"]


def test_a_connection_that_only_looks_open_is_replaced(home):
    ann = home.sit(home.lay(draw_game()))
    ann.clock.install()
    ann.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            let dead;
            WebSocket.prototype.send = function (data) {
                if (this !== (dead ??= this)) send.call(this, data);
            };
            dispatchEvent(new Event("online"));
        }"""
    )
    ann.keyboard.press("d")
    ann.clock.run_for(5000)
    expect(slot(ann, "QD")).to_be_visible()


def test_a_take_and_its_discard_end_with_a_knock(home):
    path = home.lay(draw_game(knock_after_move=True, knock_minimum=20))
    ann, bo = home.sit(path), home.sit(path, 1)
    ann.locator("[data-place=pile]").tap()
    ann.get_by_role("switch", name="Knock after discarding").tap()
    expect(ann.locator("#spoken")).to_contain_text("You will knock after this move.")
    expect(ann.locator(".hand .playable")).to_have_count(2)
    slot(ann, "AH").press("Enter")
    expect(ann.locator("#toast")).to_contain_text("A knock needs 20 or more, and that move leaves you 12")
    slot(ann, "KS").tap()
    expect(bo.locator(".prompt")).to_have_text("Ann knocked. Your last turn!")
    assert cards_in(bo, "pile") == ["KS"]
    expect(bo.get_by_role("switch")).to_be_hidden()


def test_a_knock_that_is_asked_for_before_a_draw_follows_its_discard(home):
    ann = home.sit(home.lay(draw_game(knock_after_move=True)))
    for key in "nd":
        ann.keyboard.press(key)
    expect(ann.locator(".prompt")).to_have_text("Choose a card to discard, and you knock")
    ann.keyboard.press("4")
    expect(ann.locator(".prompt")).to_have_text("Bo's last turn")


def test_the_switch_stays_as_it_was_set_through_a_reload(home):
    ann = home.sit(home.lay(draw_game(knock_after_move=True)))
    switch = ann.get_by_role("switch")
    for key, on in ("n", True), ("n", False), ("n", True), ("d", True):
        ann.keyboard.press(key)
        expect(ann.locator(".hand .picked")).to_have_count(int(key == "d"))
        ann.reload()
        expect(switch).to_be_checked(checked=on)
    ann.keyboard.press("4")
    expect(ann.locator(".prompt")).to_have_text("Bo's last turn")


def test_the_switch_lasts_one_turn_and_adds_nothing_to_others(home):
    path = home.lay(widow_game(knock_after_move=True))
    ann, bo = home.sit(path), home.sit(path, 1, DESKTOP)
    for key in "n", "Escape", "a":
        ann.keyboard.press(key)
    expect(bo.locator(".prompt")).to_contain_text("Your turn")
    for key in "np":
        bo.keyboard.press(key)
    expect(ann.locator(".prompt")).to_contain_text("Your turn")
    ann.keyboard.press("p")
    expect(bo.locator(".verdict")).to_contain_text("Everyone passed.")
    press(bo, "Next round")
    expect(bo.locator(".then-knock")).to_have_attribute("aria-checked", "false")


@pytest.mark.parametrize(("keys", "told"), [("na", "for the whole widow"), ("n14", "swapped the")])
def test_a_swap_ends_with_a_knock(home, axe, keys, told):
    ann = home.sit(home.lay(widow_game(knock_after_move=True)))
    for key in keys:
        check(ann, key)
        ann.keyboard.press(key)
    expect(ann.locator(".prompt")).to_have_text("Bo's last turn")
    expect(ann.locator(".history")).to_contain_text(told)


def test_a_31_that_ended_with_a_knock_is_a_31(home):
    ann = home.sit(home.lay(game_with(Rules(knock_after_move=True), ["AH KH 3C", HANDS[1]], "QH")))
    for key in "nt":
        ann.keyboard.press(key)
    slot(ann, "3C").tap()
    expect(ann.locator(".headline h2")).to_have_text("You have 31!")


def test_a_hinted_take_knocks_if_the_hint_does(home):
    def hint_a_knock(socket):
        def relay(text):
            frame = json.loads(text)
            if frame["type"] == "advice":
                frame["advice"]["choices"][0] |= {"move": "take", "discard": "KS", "knocks": True}
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(relay)

    path = home.lay(draw_game(knock_after_move=True), bots=[1])
    ann = home.device_with(seats={path: {"secret": secret_of(0)}})
    ann.route_web_socket("**/socket*", hint_a_knock)
    ann.goto(home.url + path)
    press(ann, "Hint")
    expect(ann.locator(".knock-hinted")).to_be_visible()
    press(ann, "Why?")
    ann.locator("dialog .primary").press("Enter")
    expect(ann.locator(".history")).to_contain_text("You knocked!")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_low_widow_is_seen_before_it_goes(home, motion):
    rules = Rules.preset("widow", opening="none", low_widow="replace")
    path = home.lay(game_with(rules, ["9C AH KS", HANDS[1]], "7D 8S 3H", "7H 8H 9H QD QS 4C"))
    ann, bo = home.sit(path), home.sit(path, 1, motion=motion)
    bo.keyboard.press("Escape")
    bo.clock.install()
    bo.clock.pause_at(bo.evaluate("Date.now()") / 1000 + 1)
    slot(ann, "9C").tap()
    slot(ann, "3H").tap()
    expect(bo.locator("#spoken")).to_contain_text("The widow was a 7, an 8 and a 9, so there is a new one")
    for widow in ["7D", "8S", "9C"], ["7H", "8H", "9H"]:
        expect(bo.locator(".prompt")).to_have_text("7, 8, 9: a new widow")
        assert sorted(cards_in(bo, "widow")) == widow
        bo.clock.run_for(1800)
    assert sorted(cards_in(bo, "widow")) == ["4C", "QD", "QS"]
    assert "Everyone passed" not in bo.locator(".history").text_content()
