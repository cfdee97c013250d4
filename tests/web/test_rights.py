"""Links that wait for a tap, a seat that is taken back, erasing from a shared sheet, and a phone that covers itself."""

import pytest

from harness.browsers import cards_in, check, expect, press
from harness.clients import SHORT
from harness.devices import Device, family, play_a_game
from harness.games import game_with
from thirtyone import Rules

HANDS = ["AH 3H KS", "2C 4D 6S", "9C 8C 2H"]
HIDDEN = """Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"))"""


@pytest.fixture
def speed():
    return 0.001


def passed_round(home, shares=None, **options):
    path = home.lay(game_with(Rules(), HANDS, "9H", "QD 2D 3D"), shares=shares or {1: 0, 2: 0})
    return home.sit(path, **options), path


def show(page, name):
    press(page, f"I am {name}: show")
    expect(page.locator(".hand .card:not(.back)")).to_have_count(3)


def assert_covered(page):
    page.locator(".hidden-hand").wait_for()
    assert not [code for hand in HANDS for code in hand.split() if f'"{code}"' in page.content()]
    assert "You hold" not in page.locator("#spoken").text_content()


@pytest.mark.usefixtures("axe")
def test_a_seats_link_does_nothing_before_a_tap_and_then_opens_on_the_game_in_play(home):
    _, (ann, ben) = family(home.server, "Ann", "Ben")
    play_a_game(ann, ben)
    assert ben.ask("add_person", name="Mia") is ann.ask("start", after=1) is None
    link = f"{home.url}/t/{ann.table_id}#claim={ann.claim_for(1)}"
    scanner, phone = home.device(), home.device()
    for page in scanner, phone:
        page.goto(link)
        page.get_by_text("Those who share that device move too: Mia.").wait_for()
    check(phone, "a seat's link")
    ben.settle()
    assert ben.table["you"] == 1
    press(phone, "I am Ben: move my seat here")
    phone.locator(".table").wait_for()
    assert "#" not in phone.url
    press(scanner, "I am Ben")
    expect(scanner.locator("main .warning")).to_contain_text("That link has been used")
    scanner.get_by_role("button", name="Join the table").wait_for()


def test_a_keepers_link_waits_for_a_tap_too(home):
    keeper, page = Device(home.server).new_sheet(), home.device()
    page.goto(f"{home.url}/{keeper.table_id.replace('sheets', 's')}#key={keeper.key()}")
    page.get_by_text("It works once").wait_for()
    keeper.settle()
    assert keeper.news == []
    press(page, "Keep the score on this device")
    page.get_by_role("button", name="Confirm").wait_for()


@pytest.mark.parametrize("speed", [500])
@pytest.mark.usefixtures("axe")
def test_the_old_phone_is_told_and_takes_its_seat_back(home):
    (phone, _), (ann, ben) = family(home.server, "Ann", "Ben", rules=SHORT)
    play_a_game(ann, ben)
    ann.socket.close()
    ben.wait_for(lambda: ben.table["host"] == 1)
    Device(home.server).visit(ann.table_id, claim=ben.claim_for(0))
    page = home.browser_of(phone)
    page.goto(home.url)
    page.get_by_role("link", name="Seat moved").press("Enter")
    expect(page.get_by_role("alert").first).to_have_text("Ben has let another device have Ann's seat.")
    check(page, "a seat that has moved")
    press(page, "Take the seat back")
    ben.wait_for(lambda: "Ann's seat is back on its old device." in ben.news)
    expect(page.get_by_role("button", name="Join the table")).to_have_count(0)


@pytest.mark.usefixtures("axe")
def test_erasing_asks_which_name_on_a_shared_sheet_is_mine(home):
    mine, theirs = Device(home.server), Device(home.server).new_sheet()
    mine.read(theirs.table_id, theirs.key())
    page = home.browser_of(mine)
    page.goto(f"{home.url}/me")
    press(page, "Erase my data")
    page.get_by_role("checkbox", name="Bo").check()
    check(page, "which name is mine")
    press(page, "Continue")
    press(page, "Erase", exact=True)
    page.get_by_text("Your data has been erased.").wait_for()
    theirs.settle()
    assert theirs.sheet["players"] == ["Ann", "Player 1", "Cy"]


def test_with_no_network_a_hand_is_covered_by_its_button(home):
    page, path = passed_round(home, {2: 0})
    show(page, "Ann")
    page.keyboard.press("d")
    page.locator(".picked").press("Enter")
    bo = home.sit(path, 1)
    show(page, "Cy")
    # The host would now be offered a stand-in for Bo, in the place of the button that hides the cards.
    bo.close()
    expect(page.get_by_role("group", name="Bo")).to_contain_text("Away")
    home.server.kill()
    press(page, "Hide my cards")
    assert_covered(page)


def test_a_hand_is_covered_when_the_screen_locks(home):
    page, _ = passed_round(home)
    show(page, "Ann")
    home.server.kill()
    page.evaluate(HIDDEN)
    assert_covered(page)


def test_with_no_network_a_hand_is_covered_when_its_time_is_up(home):
    page, _ = passed_round(home)
    press(page, "Menu")
    page.get_by_label("Turn timer").select_option("15")
    press(page, "Close")
    page.clock.install()
    show(page, "Ann")
    home.server.kill()
    page.clock.fast_forward(30_000_000)  # This server's 30 seconds take 30,000.
    assert_covered(page)


def test_a_look_out_of_turn_ends_by_itself(home):
    page, path = passed_round(home, {2: 1})
    other = home.sit(path, 1)
    other.clock.install()
    show(other, "Bo")
    other.clock.fast_forward(10_000)
    assert_covered(other)
    assert sorted(cards_in(page)) == sorted(HANDS[0].split())


def test_a_stand_in_for_the_owner_does_not_block_the_others_and_outlasts_a_reload(home):
    page, _ = passed_round(home)
    for label in "Players", "Options for Ann", "Let a bot play for me":
        press(page, label)
    page.get_by_role("button", name="I am Bo: show").wait_for()
    page.reload()
    show(page, "Bo")
    assert sorted(cards_in(page)) == sorted(HANDS[1].split())


def test_a_reaction_from_a_shared_phone_is_credited_to_whoever_sends_it(home):
    page, path = passed_round(home, {2: 0})
    bo = home.sit(path, 1)
    for label in "React", "Cy", "Oops":
        press(page, label, exact=True)
    expect(bo.locator("[data-seat='2'] .reaction")).to_have_text("Oops")
    show(page, "Ann")
    for label in "React", "Nice one":
        press(page, label, exact=True)
    expect(bo.locator("[data-seat='0'] .reaction")).to_have_text("Nice one")


def test_a_tap_on_a_link_that_was_lost_with_the_network_is_answered_later(home):
    _, (ann, _) = family(home.server, "Ann", "Ben")
    page = home.device()
    page.goto(f"{home.url}/t/{ann.table_id}#claim={ann.claim_for(1)}")
    page.get_by_role("button", name="I am Ben").wait_for()
    home.server.kill()
    press(page, "I am Ben")
    home.server.start()
    page.locator(".lobby").wait_for()
