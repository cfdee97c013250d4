"""The walk through a tournament evening, and through a slow table."""

from harness.browsers import press
from harness.evenings import enter_results, open_evening
from harness.games import NAMES
from harness.walk import CODE, look_in, translated, use


def test_an_evening(home, look):
    page = home.device(locale=CODE)
    open_evening(page, f"{home.url}/s", [*NAMES, NAMES[0]])
    page.locator("[inputmode=decimal]").fill("5")
    page.locator(".evening select").nth(1).select_option("1")
    look(page, "entering", ".read-as")
    page.locator(".bottom-bar .primary").press("Enter")
    look(page, "alike", "dialog.question")
    page.locator("dialog .button").first.press("Enter")
    look(page, "tables", ".table-card")
    look_in(look, page, "QR code", ready=".qr img")
    look_in(look, page, "Projector", ready=".qr img")
    look_in(look, page, "Menu")
    look_in(look, page, "Players")
    use(page, "Players")
    press(page, NAMES[0], exact=True)
    look(page, "a player", "dialog .danger")
    for _ in range(2):
        use(page, "Close")
    for label in "Seating cards", "Add QR codes for score sheets":
        use(page, label)
    look(page, "seating cards", ".qr img")
    use(page, "Back")
    enter_results(page)
    look(page, "a tie", ".bottom-bar .warning")
    use(page, "Results")
    look(page, "results", ".paper")
    use(page, "Back")
    use(page, "Projector")
    page.goto(page.locator(".invitation input").input_value())
    look(page, "projector", ".projector .standings")


def test_a_slow_table(home, look):
    page = home.device_with(seats={}, preferences={"name": "Ann", "game": "draw"}, locale=CODE)
    page.goto(home.url)
    use(page, "Play with others")
    page.get_by_role("radio", name=translated("Over the week")).press("Space")
    look(page, "lobby", ".choices + .note")
    other = home.device_with(seats={}, preferences={"name": "Bo"}, locale=CODE)
    other.goto(page.url)
    use(other, "Join the table")
    other.locator(".lobby").wait_for()
    press(page, translated("Start the game"))
    page.locator(".prompt small").wait_for()
    mover, waiter = (page, other) if page.locator(".my-turn").count() else (other, page)
    look(mover, "turn", ".prompt small", ".prompt, .actions .button")
    link = waiter.url
    waiter.goto("about:blank")
    mover.keyboard.press("t")
    mover.keyboard.press("1")
    look(mover, "nudge", ".actions .button:only-child", ".prompt, .actions .button")
    waiter.goto(link)
    look(waiter, "missed", ".history .when")
