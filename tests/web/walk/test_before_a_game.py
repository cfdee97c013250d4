"""The walk through the start screen, the lobby and the ways into a table."""

import random

from harness.browsers import expect, play_the_bots, play_until
from harness.devices import Device, family, play_a_game
from harness.layout import HOME_PARTS
from harness.walk import CODE, look_in, translated, use


def test_from_the_start_screen_to_the_lobby(home, look):
    ann, bo = home.device(locale=CODE), home.device(locale=CODE)
    ann.goto(home.url)
    look(ann, "start", ".starts", HOME_PARTS)
    use(ann, "More games")
    look(ann, "more games", ".choice:nth-of-type(5)")
    look_in(look, ann, "Learn to play")
    look_in(look, ann, "Choose a portrait")
    look_in(look, ann, "House rules")
    use(ann, "Play with others")
    look(ann, "no name", "#toast p")
    ann.locator("[name=name]").fill("Ann")
    use(ann, "Play with others")
    look(ann, "lobby", ".qr img")
    use(ann, "Start the game")
    look(ann, "too few", "#toast p")

    bo.goto(ann.url)
    look(bo, "join", "form", ".brand, .field, .button")
    bo.locator("[name=name]").fill("Bo")
    use(bo, "Join the table")
    look(bo, "a guest's lobby", ".waiting")
    for level in range(ann.locator(".add-bots .button").count()):
        ann.locator(".add-bots .button").nth(level).press("Enter")
        ann.locator(".member-list li").nth(level + 2).wait_for()
    for summary in ann.locator(".house-rules summary").all():
        summary.press("Enter")
    look(ann, "house rules of draw", ".house-rules .field")
    schwimmen = ann.locator(".choice", has=ann.get_by_text(translated("Schwimmen"), exact=True))
    if not schwimmen.count():
        use(ann, "More games")
    schwimmen.locator("input").press("Space")
    schwimmen.and_(ann.locator(".chosen")).wait_for()
    look_in(look, ann, "Rules")
    ann.get_by_label(translated("Lowest hand that may knock")).select_option("30")
    look(ann, "house rules of Schwimmen", ".warning")
    ann.locator(".panel:has(.house-rules) .choice input").first.press("Space")
    look(ann, "dropping house rules", ".drop-question")
    look_in(look, ann, "Add someone on this device")
    look_in(look, ann, "Menu")
    look_in(look, ann, "Menu", "Delete this table")
    for name, labels in [
        ("Ann", []),
        ("Ann", ["Change my name"]),
        ("Ann", ["Leave the table"]),
        ("Bo", []),
        ("Bo", ["Remove from the table"]),
    ]:
        use(ann, "Options for {name}", name=name)
        for label in labels:
            use(ann, label)
        look(ann, f"{name}: {labels}", "dialog[open]")
        ann.keyboard.press("Escape")
    use(ann, "Options for {name}", name="Bo")
    look_in(look, ann, "Hand the seat back on a new device", ready="dialog .qr img")

    ann.goto(f"{home.url}/t/nothing")
    look(ann, "no such table", "a.button")
    ann.goto(home.url)
    play_the_bots(ann)
    ann.locator(".table").first.wait_for()
    ann.goto(home.url)
    look(ann, "start, with games to go back to", ".recents", HOME_PARTS)
    look_in(look, ann, "All your games")
    look_in(look, ann, "Game, bots and name")


def test_a_lobby_that_no_phone_can_reach(home, look):
    page = home.device(locale=CODE)
    page.goto(home.server.url)
    page.locator("[name=name]").fill("Ann")
    use(page, "Play with others")
    look(page, "lobby", ".lobby code")


def test_asking_for_a_seat_and_the_league(home, look):
    (phone, _), (host, bo) = family(home.server, "Ann", "Bo")
    play_a_game(host, bo)
    ann, new = home.browser_of(phone, locale=CODE), home.device(locale=CODE)
    new.goto(f"{home.url}/t/{host.table_id}")
    new.locator("[name=name]").fill("Bo")
    look(new, "a taken name", "[role=status].note")
    use(new, "That's me")
    look(new, "asking", ".waiting")
    ann.goto(new.url)
    look(ann, "the host is asked", "dialog.question")
    use(ann, "No")
    expect(ann.locator("dialog.question")).to_have_count(0)
    play_until([ann], ["winner"], random.Random(1))
    look_in(look, ann, "League", ready=".winners")
    use(ann, "League")
    ann.locator("dialog summary").press("Enter")
    look(ann, "more of the league", "dialog [download]")
    look_in(look, ann, "Start a new season")


def test_links_and_a_seat_that_has_moved(home, look):
    (phone, _), (ann, bo) = family(home.server, "Ann", "Bo")
    play_a_game(ann, bo)
    assert ann.ask("add_person", name="Cy") is None
    old, new, sheet = home.browser_of(phone, locale=CODE), home.device(locale=CODE), Device(home.server).new_sheet()
    new.goto(f"{home.url}/t/{ann.table_id}#claim={ann.claim_for(0)}")
    look(new, "a seat's link", ".panel")
    use(new, "I am {name}: move my seat here", name="Ann")
    ann.wait_for(lambda: ann.table["you"] is None)
    old.goto(home.url)
    look(old, "a seat that has moved", ".recents")
    old.goto(f"{home.url}/{sheet.table_id.replace('sheets', 's')}#key={sheet.key()}")
    look(old, "a keeper's link", ".panel")
    use(old, "Keep the score on this device")
    old.locator(".round-entry").wait_for()
    old.goto(f"{home.url}/me")
    look_in(look, old, "Erase my data", ready=".names")
