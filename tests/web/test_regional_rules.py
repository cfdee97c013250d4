"""Standing, a shown 31, a last swap and a round limit, as the page plays them."""

import pytest

from harness.browsers import expect, press, slot
from harness.games import game_with
from thirtyone import Rules

HANDS, WIDOW = ["AH KH 7C", "KS 9S 8D", "8C 9C 7D"], "QH 7S 9D"
DUTCH = Rules.preset("eenendertigen", opening="none")


@pytest.fixture
def speed():
    return 0.001


def moves_offered(page):
    return page.locator(".actions .button").evaluate_all("(all) => all.map((each) => each.dataset.key)")


def test_standing_asks_first_unless_the_turn_is_the_last(home):
    path = home.lay(game_with(DUTCH, HANDS, WIDOW))
    ann, bo, cy = (home.sit(path, seat) for seat in range(3))
    assert moves_offered(ann) == ["swap all", "pass"]
    for page, key, value in (ann, "p", "21"), (bo, "a", "10"):
        page.locator(".my-turn").wait_for()
        page.keyboard.press(key)
        expect(page.locator("dialog h2")).to_contain_text(value)
        page.locator("dialog .primary").press("Enter")
    cy.locator(".last-turn").wait_for()
    expect(cy.locator(".closed .flag")).to_have_count(2)
    cy.keyboard.press("p")
    cy.locator(".round-over").wait_for()


def test_a_shown_31_lies_open_and_leaves_the_widow_alone(home):
    path = home.lay(game_with(DUTCH, HANDS, WIDOW))
    ann, bo = home.sit(path), home.sit(path, 1)
    for code in "7C", "QH":
        slot(ann, code).press("Enter")
    bo.locator(".last-turn").wait_for()
    expect(bo.locator(".holds .held .index")).to_have_count(3)
    expect(bo.locator(".widow [data-code='7C']")).to_be_visible()


def test_after_a_last_swap_no_card_can_be_chosen(home):
    rules = Rules.preset("schwimmen", opening="none", passing="never", swap_all="last")
    page = home.sit(home.lay(game_with(rules, HANDS[:2], WIDOW, moves=["swap all", "swap 8D 7C"])))
    assert moves_offered(page) == ["swap all", "knock"]
    page.keyboard.press("1")
    page.locator("#toast p").wait_for()
    expect(page.locator(".slot:is(.playable, .chosen)")).to_have_count(0)


def test_a_shared_device_goes_past_whoever_stands(home):
    game = game_with(DUTCH, [*HANDS, "JD TD 8S"], WIDOW, moves=["pass", "swap 8D 7S", "swap 7D 9D"])
    page = home.sit(home.lay(game, shares={1: 0}))
    expect(page.locator(".next-holder")).to_contain_text("Bo")


def test_the_last_round_leads_to_a_winner_while_others_are_still_in(home):
    rules = Rules(round_limit=1, showdown_charges="all_but_highest")
    page = home.sit(home.lay(game_with(rules, HANDS, moves=["knock", "pass", "pass"])))
    press(page, "See who won")
    expect(page.locator(".tally .place")).to_have_text(["1", "2", "2"])


@pytest.mark.parametrize(
    ("locale", "remembered", "chosen"), [("nl-NL", {}, "Eenendertigen"), ("en-US", {"game": "scat"}, "Scat")]
)
def test_the_start_screen_has_three_games_with_the_chosen_one_among_them(home, locale, remembered, chosen):
    page = home.device_with(seats={}, preferences=remembered, locale=locale)
    page.goto(home.url)
    expect(page.get_by_role("radio", name=chosen)).to_be_checked()
    page.get_by_role("radio").first.check()
    expect(page.get_by_role("radio", name=chosen)).to_be_visible()
    expect(page.get_by_role("radio")).to_have_count(3)
    page.locator(".more-games").press("Enter")
    expect(page.get_by_role("radio")).to_have_count(5)
