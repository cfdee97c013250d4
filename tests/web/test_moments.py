"""The showdown on the table, a game's other moments, its pace, and the aids in its menu."""

import json

import pytest

from harness.browsers import DESKTOP, cards_in, expect, press, secret_of, slot, until
from harness.games import game_with
from thirtyone import Rules

HANDS = ["AH 3H KS", "2C 5D 9S", "8C 7C 4S"]
RECORDERS = """
window.said = [];
window.buzzed = [];
Object.defineProperty(window, "speechSynthesis", {
  value: { speak: ({ text }) => said.push(text), cancel() {}, getVoices: () => [] },
});
navigator.vibrate = (pattern) => buzzed.push(pattern);
"""


@pytest.fixture
def speed():
    return 0.001


def last_turn(hands=HANDS, **rules):
    return game_with(Rules(**rules), hands, "9H", moves=["knock", *["pass"] * (len(hands) - 2)])


def sit(home, path, seat, preferences=None, **options):
    page = home.device_with(seats={path: {"secret": secret_of(seat)}}, preferences=preferences, **options)
    page.add_init_script(RECORDERS)
    page.clock.install()
    page.goto(home.url + path)
    page.locator(".table").wait_for()
    return page


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def test_hands_turn_over_one_by_one_and_the_result_stays(home):
    cy = sit(home, home.lay(last_turn()), 2, motion="no-preference")
    stop_the_clock(cy)
    cy.keyboard.press("p")
    expect(cy.locator(".latest")).to_contain_text("You passed")
    cy.clock.run_for(400)
    expect(cy.locator(".headline h2")).to_have_text("Ann knocked")
    expect(cy.locator(".details")).to_have_css("opacity", "0")
    # A screen reader has the whole result before any hand has turned.
    expect(cy.locator(":focus")).to_have_text("Next round")
    expect(cy.locator("#spoken p").last).to_have_text(
        "Safe by 6 points. Bo was lowest with 9: one token. "
        "Ann has 14: 3 of hearts, king of spades, ace of hearts. Bo has 9: 2 of clubs, 5 of diamonds, 9 of spades."
    )
    for turned, wait in enumerate([600, 1000, 1000]):
        expect(cy.locator(".total")).to_have_count(turned)
        expect(cy.locator(".pays, .pot i")).to_have_count(0)
        cy.clock.run_for(wait)
    expect(cy.locator(".headline h2")).to_have_text("Safe by 6 points")
    expect(cy.locator(".pot i")).to_have_count(1)
    cy.clock.run_for(3000)
    cy.clock.resume()
    expect(cy.locator(".seat.pays")).to_contain_text("Bo9")
    assert "discard" not in cy.locator(".mine").inner_text()


def test_a_tap_ends_the_reveal_and_impatient_taps_do_not_dismiss_it(home):
    cy = sit(home, home.lay(last_turn()), 2, motion="no-preference")
    stop_the_clock(cy)
    cy.keyboard.press("p")
    expect(cy.locator(".latest")).to_contain_text("You passed")
    cy.locator(".bar + .board").tap()
    expect(cy.locator(".headline h2")).to_have_text("Ann knocked")
    cy.get_by_role("button", name="History").tap()
    expect(cy.locator("dialog .history")).not_to_contain_text("lowest")
    press(cy, "Close")
    cy.clock.run_for(500)
    cy.locator("[data-key=onward]").tap()
    expect(cy.locator(".headline h2")).to_have_text("Safe by 6 points")
    assert cy.locator(".total").all_inner_texts() == ["14", "9"]
    for _ in range(2):
        cy.clock.run_for(650)
        cy.locator("[data-key=onward]").tap()
        expect(cy.locator(".bar h1")).to_have_text("Round 1")
    cy.clock.run_for(2000)
    cy.locator("[data-key=onward]").tap()
    expect(cy.locator(".bar h1")).to_have_text("Round 2")


def test_a_tap_during_the_cut_shows_the_deal_and_makes_no_move(home):
    path = home.lay(game_with(Rules(), HANDS, "9H"))
    ann = home.device_with(seats={path: {"secret": secret_of(0)}}, motion="no-preference")
    ann.clock.install(time=0)
    ann.clock.pause_at(1)
    ann.goto(home.url + path)
    expect(ann.locator(".prompt")).to_have_text("Cutting for the deal")
    assert len(ann.locator(".hand .card").all()) == 1
    ann.keyboard.press("d")
    expect(ann.locator(".prompt")).to_have_text("Your turn")
    assert len(cards_in(ann)) == 3


@pytest.mark.parametrize(
    ("hands", "rules", "stamp"),
    [(HANDS[:2], {"lives": 1, "on_the_bus": True}, "bus"), (HANDS[:2], {"lives": 1}, "out")],
)
def test_the_bus_and_going_out_have_a_look_and_a_vibration(home, hands, rules, stamp):
    bo = sit(home, home.lay(last_turn(hands, **rules)), 1, motion="no-preference")
    bo.keyboard.press("p")
    bo.locator(f".stamp.{stamp}").wait_for()
    assert bo.evaluate("buzzed") == [[160, 100, 160] if stamp == "bus" else [450]]


@pytest.mark.parametrize("bots", [[], [0]])
def test_confetti_falls_only_for_a_person_and_the_highlight_is_named(home, bots):
    bo = home.sit(home.lay(last_turn(HANDS[:2], lives=1), bots), 1)
    bo.keyboard.press("p")
    press(bo, "See who won")
    expect(bo.locator(".highlight")).to_have_text("Ann's best hand was 14, in round 1.")
    expect(bo.locator(".confetti")).to_have_count(0 if bots else 1)


def test_going_out_against_bots_offers_to_deal_again(home):
    bo = home.sit(home.lay(last_turn([HANDS[0], HANDS[2], HANDS[1]], lives=1), bots=[0, 1]), 2)
    bo.keyboard.press("p")
    expect(bo.locator(".headline h2")).to_have_text("You are out")
    press(bo, "Watch the rest")
    press(bo, "Deal again")
    expect(bo.locator(".hand .card")).to_have_count(3)
    expect(bo.locator(".bar h1")).to_have_text("Round 1")


def test_among_people_nobody_deals_again(home):
    ann = home.sit(home.lay(game_with(Rules(lives=1), [HANDS[1], *HANDS[::2]], "9H", "", ["knock", "pass", "pass"])))
    expect(ann.locator(".actions .button")).to_have_text(["Next round", ""])


@pytest.mark.parametrize("company", [False, True])
def test_a_tap_hurries_the_bots_unless_someone_else_is_watching(home, company):
    path = home.lay(game_with(Rules(), HANDS, "9H"), bots=[0] if company else [0, 1])
    cy, sent = home.device_with(seats={path: {"secret": secret_of(2)}}), []
    cy.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)["type"])))
    if company:
        home.sit(path, 1)
    cy.goto(home.url + path)
    cy.locator("[data-place=stock]").tap(force=True)
    cy.keyboard.press("d")
    expect(cy.locator("#toast")).to_have_text("It is Ann's turn.")
    assert ("hurry" in sent) is not company


@pytest.mark.parametrize(("knocks", "explained"), [(2, True), (3, False)])
def test_a_knock_is_explained_only_the_first_few_times(home, knocks, explained):
    ann = sit(home, home.lay(game_with(Rules(), HANDS, "9H")), 0, {"knocks": knocks})
    ann.keyboard.press("k")
    assert ("one last turn" in ann.get_by_role("dialog").inner_text()) is explained
    press(ann, "Knock")
    assert ann.evaluate("JSON.parse(localStorage['thirtyone.preferences']).knocks") == knocks + 1


def test_each_move_can_be_confirmed_first(home):
    ann = home.sit(home.lay(game_with(Rules(), HANDS, "9H", "QD")))
    press(ann, "Menu")
    ann.get_by_role("switch", name="Confirm each move").check()
    press(ann, "Close")
    for key in "t2":
        ann.keyboard.press(key)
    expect(ann.get_by_role("dialog")).to_contain_text("Take the 9♥︎ and discard the A♥︎?")
    press(ann, "Not now")
    press(ann, "Put back")
    ann.keyboard.press("d")
    press(ann, "Yes")
    slot(ann, "QD").press("Enter")
    press(ann, "Yes")
    expect(ann.locator(".prompt")).to_have_text("Bo's turn")
    assert cards_in(ann, "pile") == ["9H", "QD"]


@pytest.mark.parametrize("alone", [True, False])
def test_moves_are_spoken_aloud_but_a_hand_only_when_alone(home, alone):
    ann = sit(home, home.lay(game_with(Rules(), HANDS, "9H", "QD"), [1, 2] if alone else [1]), 0, {"speech": True})
    ann.keyboard.press("d")
    slot(ann, "QD").wait_for()
    slot(ann, "KS").press("Enter")
    until(ann, "said.some((text) => text.includes('discarded the king of spades'))")
    said = " ".join(ann.evaluate("said"))
    assert ("ace of hearts" in said, "queen of diamonds" in said, "knock" in said) == (alone, alone, alone)


def test_keyboard_shortcuts_are_offered_only_with_a_keyboard(home):
    path = home.lay(game_with(Rules(), HANDS, "9H"))
    for page, count in (home.sit(path), 0), (home.sit(path, 1, DESKTOP), 1):
        press(page, "Menu")
        expect(page.get_by_role("switch", name="Sound")).to_be_visible()
        expect(page.get_by_role("switch", name="Keyboard shortcuts")).to_have_count(count)


def test_a_screen_reader_hears_a_move_and_the_turn_as_one_with_commas_between_cards(home):
    path = home.lay(game_with(Rules.preset("widow", opening="none"), HANDS[:2], "KH QD 2D"))
    ann, bo = home.sit(path), home.sit(path, 1)
    ann.keyboard.press("a")
    expect(bo.locator("#spoken p").last).to_contain_text("king of hearts, queen of diamonds, 2 of diamonds. You hold")


@pytest.mark.parametrize("speed", [1])
def test_a_second_hurrying_tap_draws_no_card(home):
    cy = sit(home, home.lay(game_with(Rules(first_lap_knock=False), HANDS, "9H"), [0, 1]), 2)
    stop_the_clock(cy)
    cy.locator("[data-place=stock]").tap(force=True)
    cy.locator(".my-turn").wait_for()
    cy.clock.run_for(300)
    cy.locator("[data-place=stock]").tap()
    cy.clock.run_for(2000)
    cy.locator("[data-place=pile]").tap()
    expect(cy.get_by_role("button", name="Put back")).to_be_visible()


def test_a_slow_reader_is_told_of_their_turn_and_keeps_the_highlight_through_a_rematch(home):
    bo = home.sit(home.lay(last_turn(HANDS[:2])), 1)
    bo.keyboard.press("p")
    expect(bo.locator("[data-key=onward]")).to_have_text("Next round: your turn")

    path = home.lay(last_turn(HANDS[:2], lives=1))
    ann, bo = home.sit(path), home.sit(path, 1)
    bo.keyboard.press("p")
    press(ann, "See who won")
    press(ann, "Rematch")
    ann.locator(".table").wait_for()
    bo.locator("[data-key=onward]").press("Enter")
    expect(bo.locator(".highlight")).to_contain_text("best hand")


def test_a_shared_phone_is_not_passed_to_someone_who_has_no_turn_left(home):
    game = game_with(Rules(), HANDS, "9H", moves=["knock", "pass"])
    phone = home.sit(home.lay(game, bots=[2], shares={1: 0}))
    expect(phone.locator(".prompt")).to_have_text("Cy's last turn")
