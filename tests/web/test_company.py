"""Sitting together: reactions, a phone passed round, faces, the end of a game and absent people."""

import random
import time

import pytest

from harness.browsers import (
    LOW,
    PHONE,
    cards_in,
    check,
    click_at,
    expect,
    join,
    middle_of,
    open_table,
    play_until,
    press,
)
from harness.devices import family, play_a_game
from harness.games import game_with, play_randomly
from harness.layout import TABLE_PARTS, faults_at_any_size
from thirtyone import Game, Rules

HANDS = ["AH 3H KS", "2C 4D 6S", "9C 8C 2H"]
NINE = [f"{rank}H {rank}S {other}D" for rank, other in zip("23456789T", "3456789TJ", strict=True)]
COVERED_CARDS = """() => [...document.querySelectorAll(".reaction")].flatMap((bubble) => {
    const a = bubble.getBoundingClientRect();
    return [...document.querySelectorAll(".table .card")].map((card) => card.getBoundingClientRect())
        .filter((b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1);
}).length"""


@pytest.fixture
def speed():
    return 0.001


def react(page, label):
    press(page, "React")
    press(page, label)


@pytest.mark.usefixtures("axe")
def test_a_reaction_shows_at_its_seat_covers_no_card_and_can_be_muted(home):
    path = home.lay(game_with(Rules(), NINE, "AC"), range(2, 9))
    ann, bo = home.sit(path, locale="de"), home.sit(path, 1)
    # The page's timers stand still, so that the reactions stay for as long as the test looks.
    ann.clock.install()
    press(bo, "React")
    check(bo, "reactions")
    press(bo, "Nice one")
    expect(ann.locator("[data-seat='1'] .reaction")).to_have_text("Gut gemacht")
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 1)
    press(ann, "Reagieren")
    press(ann, "Lacht")
    for size in PHONE, *LOW, (1280, 800):
        ann.set_viewport_size({"width": size[0], "height": size[1]})
        expect(ann.locator(".reaction")).to_have_count(2)
        assert ann.evaluate(COVERED_CARDS) == 0
    ann.clock.run_for(4100)
    expect(ann.locator(".reaction")).to_have_count(0)
    ann.clock.resume()

    press(ann, "Menü")
    ann.get_by_role("switch", name="Reaktionen zeigen").uncheck()
    react(bo, "Oops")
    expect(bo.locator(".me .reaction")).to_have_text("Oops")
    ann.keyboard.press("Escape")
    ann.keyboard.press("d")
    ann.locator(".picked").wait_for()
    assert ann.locator(".reaction").count() == 0


@pytest.mark.usefixtures("axe")
def test_a_phone_passed_round_shows_each_hand_only_to_its_player(home):
    page = home.sit(home.lay(game_with(Rules(), HANDS, "9H", "QD 2D 3D"), shares={1: 0, 2: 0}))
    for name, hand in zip(("Ann", "Bo"), HANDS, strict=False):
        expect(page.locator(".prompt")).to_have_text(f"Pass this device to {name}")
        assert cards_in(page) == [] and page.locator(".hand .back").count() == 3
        assert not [code for each in HANDS for code in each.split() if f'"{code}"' in page.content()]
        assert "You hold" not in page.locator("#spoken").text_content()
        check(page, "handing over")
        press(page, f"I am {name}")
        page.locator(".my-turn").wait_for()
        assert sorted(cards_in(page)) == sorted(hand.split())
        page.keyboard.press("d")
        page.locator(".picked").press("Enter")
    expect(page.locator(".latest li").first).to_contain_text("Bo drew from the stock")
    assert faults_at_any_size(page, TABLE_PARTS, [PHONE, *LOW]) == []


def test_the_last_players_second_tap_shows_no_hand_and_nor_does_a_move_that_waits(home):
    page = home.sit(home.lay(game_with(Rules.preset("widow", opening="none"), HANDS, "9H QD 2D"), shares={1: 0, 2: 0}))
    press(page, "I am Ann")
    page.locator(".my-turn").wait_for()
    spot, now = middle_of(page.get_by_role("button", name="Pass", exact=True)), time.time()
    click_at(page, spot, now - 1.5)
    page.get_by_role("button", name="I am Bo").wait_for()
    page.evaluate("() => { window.taps = 0; document.querySelector('#app').onclick = () => taps++ }")
    click_at(page, spot, now)
    assert page.evaluate("taps") == 0
    press(page, "I am Bo")
    page.locator(".my-turn").wait_for()
    home.server.kill()
    page.keyboard.press("p")
    page.locator(".unsent").wait_for()
    assert cards_in(page) == [] and page.locator(".worth").text_content() == ""


def test_someone_is_added_to_this_device_from_the_lobby(home):
    page = home.device()
    open_table(page, home.url)
    press(page, "Add someone on this device")
    page.get_by_label("Name", exact=True).fill("Mia")
    page.keyboard.press("Enter")
    expect(page.locator(".member-list li").last).to_contain_text("On Ann's device")
    press(page, "Start the game")
    page.locator(".handing-over, .round-over").first.wait_for()


def test_seats_show_portraits_levels_and_known_cards_until_the_host_turns_those_off(home):
    game = game_with(Rules(), HANDS, "9H", "QD", ["draw", "discard QD", "take", "discard 2C"])
    path = home.lay(game, [2], names=["🇩🇪 Opa", "👩\u200d🚀 Bo", "Cy"])
    opa, bo = home.sit(path), home.sit(path, 1)
    expect(opa.locator(".seat .avatar")).to_have_text(["👩\u200d🚀", "", "🇩🇪"])
    expect(opa.locator(".seat:has(.bot svg) .level")).to_have_text("Steady")
    expect(opa.locator("[data-seat='1']").get_by_role("img", name="Holds queen of diamonds")).to_be_visible()
    assert faults_at_any_size(opa, TABLE_PARTS, [PHONE, *LOW]) == []
    for label in "Players", "Options for 👩\u200d🚀 Bo":
        press(bo, label)
    bo.get_by_role("radio", name="Owl").click()
    opa.locator("[data-seat='1'] .avatar svg[data-key='portrait owl']").wait_for()
    press(opa, "Menu")
    opa.get_by_role("switch", name="Show known cards").click()
    expect(opa.locator(".held .card:not(.back)")).to_have_count(0)


def test_the_end_gives_every_placing_and_survives_a_reload(home):
    game = game_with(Rules(lives=1), HANDS, "9H", "", ["knock", "pass", "pass"])
    game = play_randomly(game, random.Random(1))
    page = home.sit(home.lay(game), 1)
    play_until([page], ["winner"], random.Random(1))
    for _ in range(2):
        expect(page.locator(".own-placing")).to_have_text("You came third.")
        expect(page.locator(".tally .place")).to_have_text(["1", "2", "3"])
        expect(page.locator(".tally .own")).to_contain_text("Bo")
        page.reload()
    press(page, "Players and rules")
    page.reload()
    page.locator(".lobby").wait_for()


def test_the_last_showdown_comes_before_any_sight_of_the_winner(home):
    page = home.sit(home.lay(game_with(Rules(lives=1), HANDS[:2], "9H", "", ["knock"])), 1)
    page.evaluate(
        """() => new MutationObserver(() => { window.spoilt ||= Boolean(document.querySelector(".winner-page")) })
            .observe(document.body, { childList: true, subtree: true })"""
    )
    page.keyboard.press("p")
    page.locator(".round-over").wait_for()
    assert page.evaluate("spoilt") is False


def test_whoever_was_offline_is_told_who_won_before_the_next_game(home):
    (_, phone), (ann, ben) = family(home.server, "Ann", "Ben")
    winner = play_a_game(ann, ben)
    assert ann.ask("start", after=1) is None
    page = home.browser_of(phone)
    page.goto(f"{home.url}/t/{ann.table_id}")
    expect(page.locator(".winner-page h1")).to_have_text(
        "You win the game!" if winner == "Ben" else "Ann wins the game!"
    )
    press(page, "On to the next game")
    page.reload()
    page.locator(".table").first.wait_for()


def test_a_rematch_leaves_a_review_open(home):
    path = home.lay(play_randomly(Game(Rules(lives=1), ["Ann", "Bo"], seed=1), random.Random(1)))
    ann, bo = home.sit(path), home.sit(path, 1)
    for page in ann, bo:
        play_until([page], ["winner"], random.Random(1))
    press(bo, "Review the game")
    bo.locator("dialog .graph").wait_for()
    press(ann, "Rematch")
    bo.locator(".table").wait_for()
    expect(bo.locator("dialog .graph")).to_be_visible()


def test_a_panel_that_hides_the_game_says_when_it_is_your_turn(home):
    path = home.lay(game_with(Rules(), ["AS 9S 2D", "7H 8H 3C"], "4C"))
    ann, bo = home.sit(path), home.sit(path, 1)
    press(bo, "History")
    expect(bo.get_by_role("dialog")).to_be_visible()
    expect(bo.locator(".turn-call")).to_have_count(0)
    press(ann, "Knock")
    expect(ann.get_by_role("dialog")).to_contain_text("If you are lowest, you pay double.")
    ann.get_by_role("dialog").get_by_role("button", name="Knock").click()
    expect(bo.locator(".turn-call")).to_be_in_viewport(ratio=1)
    press(bo, "Your turn: back to the game")
    expect(bo.get_by_role("dialog")).to_be_hidden()


def test_the_host_is_asked_before_someone_away_is_dealt_in(home):
    ann, ben = home.device(), home.device()
    open_table(ann, home.url, bots=1)
    join(ben, ann.url, "Ben")
    # The page that is left stays in the back/forward cache, which must not count as being here.
    ben.goto(home.url)
    expect(ann.locator(".member-list li").last).to_contain_text("Away")
    press(ann, "Start the game")
    expect(ann.locator("#dialog-title")).to_have_text("Ben is away")
    press(ann, "Start without Ben")
    ann.locator(".table.players-2").first.wait_for()


def test_a_guest_is_told_of_an_absent_host_and_of_being_removed(home):
    ann, ben = home.device(), home.device()
    open_table(ann, home.url)
    table = ann.url
    join(ben, table, "Ben")
    ann.goto(home.url)
    expect(ben.locator(".waiting")).to_have_text("Ann is away. After 45 seconds, you can act as host.")
    ann.goto(table)
    for label in "Options for Ben", "Remove from the table", "Remove":
        press(ann, label, exact=True)
    expect(ben.locator(".warning")).to_have_text("Ann has removed you from the table.")


def test_a_tenth_player_is_promised_no_seat(home):
    page = home.device()
    page.goto(home.url + home.lay(game_with(Rules(), NINE, "AC")))
    page.get_by_text("Every seat is taken, so you can only watch").wait_for()
    join(page, page.url, "Zoe")
    expect(page.locator(".aside")).to_have_text("You are watching. Every seat is taken for the next game too.")
