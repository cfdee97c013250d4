"""Each person reads their own language and suits. The made-up language stands in where the words do not matter."""

import random
import re

import pytest

from harness.browsers import Home, check, expect, play_until, press, slot
from harness.games import NAMES, game_with, play_randomly
from harness.layout import english_in, faults_at_any_size
from harness.pseudo import CODE, OPEN, translated
from harness.walk import CAST
from thirtyone import Game, Rules

HANDS = ["AH 8H KS", "7C QD JS"]


@pytest.fixture
def faults(made_up_language):
    return [made_up_language]


def requests_of(page):
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    return urls


def switch(page, code):
    page.locator("[data-key=language] select").last.select_option(code)
    expect(page.locator("html")).to_have_attribute("lang", code)


def switch_in_another_tab(home, page, code):
    """Change the language while `page` keeps its dialog open."""
    tab = page.context.new_page()
    tab.goto(home.url)
    switch(tab, code)
    tab.close()
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_two_people_at_one_table_read_their_own_languages(home):
    path = home.lay(game_with(Rules(), HANDS, "9H", "QH"))
    ann, bo = home.sit(path), home.sit(path, 1, locale="de-AT")
    ann.keyboard.press("d")
    slot(ann, "QH").tap()
    expect(ann.locator(".history li").first).to_have_text("You drew from the stock and discarded the Q♥\ufe0e.")
    expect(bo.locator(".history li").first.locator(".chip")).to_have_text("♥\ufe0eD")
    expect(bo.locator(".history li").first.get_by_role("img", include_hidden=True)).to_have_attribute(
        "aria-label", re.compile("Herz.Dame")
    )
    expect(bo.locator(".history")).not_to_contain_text("discarded")
    expect(bo.locator(".hand svg text")).to_have_text(["B", "7", "D"])
    expect(ann.locator("html")).to_have_attribute("lang", "en")
    expect(bo.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.parametrize(
    ("locale", "files", "preset"),
    [("en-GB", [], 0), ("fi-FI", [], 0), ("de-DE", ["de.json"], 2)],
)
def test_a_new_visitor_gets_one_language_and_its_game(home, locale, files, preset):
    page = home.device(locale=locale)
    urls = requests_of(page)
    page.goto(home.url)
    expect(page.locator(".choice input").nth(preset)).to_be_checked()
    assert [url.rpartition("/")[2] for url in urls if re.search("/words/|german", url)] == ["index.json", *files]
    assert faults_at_any_size(page, ".brand, .field, .choice, .buttons > *") == []


def test_a_chosen_game_wins_over_the_languages_own(home):
    page = home.device()
    page.goto(home.url)
    page.locator("[name=name]").fill("Ann")
    switch(page, "de")
    expect(page.get_by_role("radio", name="Schwimmen")).to_be_checked()
    page.locator(".choice input").nth(1).check()
    page.reload()
    expect(page.locator(".choice input").nth(1)).to_be_checked()
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_nothing_is_drawn_before_the_words_have_come(home):
    page, held = home.device(locale=CODE), []
    page.route(f"**/{CODE}.json", lambda route: held.append(route))
    with page.expect_response("**/api/call*"):
        page.goto(home.url, wait_until="commit")
    assert (page.locator("body").inner_text().strip(), page.title()) == ("", "31")
    held[0].continue_()
    expect(page.locator("h1")).to_have_text(translated("Thirty-one"))


@pytest.mark.usefixtures("axe")
def test_switching_in_mid_game_changes_the_history_and_repeats_nothing(home):
    game = game_with(Rules(), HANDS, "9H", moves=["knock", "pass"])
    ann = home.sit(home.lay(game), motion="no-preference")
    expect(ann.locator(".details")).to_have_css("opacity", "1")
    press(ann, "Next round")
    lines = ann.locator(".history li").count()
    press(ann, "Menu")
    choice = ann.get_by_label("Language")
    expect(choice.locator("option[value=de]")).to_have_text("Deutsch")
    choice.focus()
    ann.evaluate("() => { window.moved = 0; Element.prototype.animate = () => moved++; }")
    switch(ann, CODE)
    expect(ann.locator(".history .is-round_end")).to_contain_text(translated("lowest")[1:5])
    expect(ann.locator(".history li")).to_have_count(lines)
    assert english_in(ann, NAMES) == []
    expect(ann.locator("dialog .language select")).to_be_focused()
    expect(ann.locator("#spoken")).to_be_empty()
    assert ann.evaluate("moved") == 0
    switch(ann, "en")
    expect(ann.locator(".history")).to_contain_text("You knocked")
    check(ann, "menu")


@pytest.mark.parametrize("watching", [False, True])
def test_an_open_showdown_changes_and_stays(home, watching):
    path = home.lay(game_with(Rules(), HANDS, "9H", moves=["knock"]))
    page = bo = home.sit(path, 1)
    if watching:
        page = home.device()
        page.goto(home.url + path)
        page.get_by_label("Your name").fill("Cy")
        press(page, "Join the table")
        page.locator(".table").wait_for()
    bo.keyboard.press("p")
    page.locator(".round-over").wait_for()
    switch_in_another_tab(home, page, CODE)
    expect(page.locator(".verdict")).to_contain_text(OPEN)
    assert english_in(page, NAMES) == []
    page.locator(".actions .primary").press("Enter")
    expect(page.locator(".round-over")).to_have_count(0)


@pytest.mark.parametrize("speed", [0.001])
def test_an_open_hint_changes(home):
    ann = home.sit(home.lay(game_with(Rules(), HANDS, "9H"), bots=[1]))
    press(ann, "Hint")
    press(ann, "Why?")
    switch_in_another_tab(home, ann, CODE)
    expect(ann.locator(".hint-text")).to_contain_text(OPEN)
    expect(ann.locator(".best-move p").last).to_contain_text(OPEN)
    assert english_in(ann, NAMES) == []


def test_an_open_review_changes_and_closes_its_puzzle(home):
    bo = home.sit(home.lay(play_randomly(Game(Rules(), ["Ann", "Bo"], seed=1), random.Random(1)), bots=[0]), 1)
    play_until([bo], ["winner"], random.Random(1))
    press(bo, "Review the game")
    bo.locator(".mistake").first.press("Enter")
    bo.locator(".puzzle").wait_for()
    switch_in_another_tab(home, bo, CODE)
    expect(bo.locator(".figures + p")).to_contain_text(OPEN)
    assert english_in(bo, NAMES) == []


def test_the_lesson_changes_on_the_page_that_is_open(home):
    page = home.device()
    page.goto(home.url)
    for name in "Learn to play", "Draw Pick up", "Next", "Menu":
        press(page, name)
    switch(page, CODE)
    expect(page.locator(".guide")).to_contain_text(re.compile(f"{OPEN}.*17"))
    assert english_in(page, [*NAMES, *CAST, "Player"]) == []


def test_the_join_page_the_sheet_and_the_list_of_rooms_follow_a_switch(home):
    path = home.lay(game_with(Rules(lives=5), HANDS, "9H"))
    page = home.sit(path)
    page.goto(f"{home.url}/s")
    for line, name in enumerate(["Cy", "Di"]):
        page.locator(f"[name=player-{line}]").fill(name)
    press(page, "Start scoring")
    # Until the sheet opens, the button with Cy's name is the one that removes Cy.
    expect(page.locator("h1")).to_have_text("Round 1")
    for name in "Cy", "Confirm":
        press(page, name)
    expect(page.locator("h1")).to_have_text("Round 2")
    press(page, "Menu")
    switch(page, CODE)
    expect(page.locator(".round-summary")).not_to_contain_text("lowest")
    assert english_in(page, NAMES) == []
    page.goto(home.url)
    expect(page.locator(".recent")).to_have_count(2)
    assert english_in(page, [*NAMES, *CAST]) == []

    guest = home.device()
    guest.goto(home.url + path)
    switch(guest, CODE)
    assert english_in(guest, NAMES) == []


def test_a_switch_that_cannot_be_loaded_changes_nothing(home):
    page = home.device()
    page.goto(home.url)
    page.route("**/de.json", lambda route: route.abort())
    page.get_by_label("Language").select_option("de")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Language")).to_have_value("en")
    page.reload()
    expect(page.get_by_role("button", name="Play the bots")).to_be_visible()


def test_names_that_look_like_placeholders_stay_as_they_are(home):
    path = home.lay(game_with(Rules(), [*HANDS, "2C 3C 4C"], "9H"), names=["{name}", "$& $1", "Q♥"])
    page = home.sit(path)
    press(page, "Players")
    for name in "{name}", "$& $1", "Q♥":
        expect(page.get_by_role("button", name=f"Options for {name}", exact=True)).to_be_visible()
    expect(page.locator(".history .is-deal")).to_contain_text("Q♥")
    expect(page.locator(".history .is-deal .chip")).to_have_count(1)


def test_german_suits_are_chosen_on_one_device(home):
    path = home.lay(game_with(Rules(deck=32), HANDS, "9C"))
    ann, bo = home.sit(path), home.sit(path, 1)
    press(bo, "Menu")
    bo.get_by_role("combobox", name="Cards").select_option("German suits")
    expect(bo.locator(".history .is-deal .chip:has(svg)")).to_have_attribute("aria-label", "9 of acorns")
    press(bo, "Close")
    expect(bo.locator(".hand svg text")).to_have_text(["U", "7", "O"])
    for code, name in ("JS", "Unter of leaves"), ("QD", "Ober of bells"):
        expect(slot(bo, code)).to_have_accessible_name(re.compile(name))
    press(bo, "Rules")
    expect(bo.get_by_role("dialog")).to_contain_text("a king, Ober or Unter")
    press(bo, "Close")
    for name in "Knock", "Knock":
        press(ann, name)
    press(bo, "Pass")
    expect(bo.get_by_role("img", name="king of leaves")).to_be_visible()
    expect(ann.get_by_role("img", name="king of spades")).to_be_visible()


@pytest.mark.parametrize(("deck", "suit", "card"), [(32, "Acorns", "Ober of acorns"), (52, "Clubs", "queen of clubs")])
def test_german_suits_are_only_for_short_decks(home, deck, suit, card):
    house = {"preset": "draw", "options": {"deck": deck}}
    path = home.lay(game_with(Rules(deck=deck), ["QC 7H 8H", "7C QD JS"], "9C"))
    page = home.sit(path, preferences={"suits": "german", "game": "house", "house": house, "players": NAMES[:2]})
    expect(slot(page, "QC")).to_have_accessible_name(re.compile(card))
    page.goto(f"{home.url}/s")
    for name in "Start scoring", "Check the cards", suit:
        press(page, name)
    expect(page.get_by_role("button", name=card)).to_be_visible()


def test_a_full_server_says_so_in_the_readers_language(browser, tmp_path):
    with Home(browser, tmp_path / "data", limits={"connections": 1}) as home:
        path = home.lay(game_with(Rules(), HANDS, "9H", "QH"))
        home.sit(path)
        late = home.device(locale="de")
        late.goto(home.url + path)
        expect(late.locator("#toast")).to_contain_text("Dieser Server hat")
