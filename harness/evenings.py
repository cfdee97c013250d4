"""Runs a tournament's page as its organiser would."""

from harness.browsers import expect

FIRST = "Anna Bernd Carla Dieter Eva Franz Gerda Horst Inge Jörg Karin Lutz Monika Norbert Olga Paul Rita Sepp Trude"
LAST = "Bauer", "Huber", "Schneider", "Özdemir", "Krüger"
CLUB = [f"{first} {LAST[at % 5]}" for at, first in enumerate([*FIRST.split(), "Udo", "Vroni", "Willi", "Xaver"])]


def open_evening(page, url, names):
    page.goto(url)
    page.locator(".score-setup form > .quiet").press("Enter")
    page.locator(".evening textarea").fill("\n".join(names))


def enter_results(page):
    """Have each table that is still playing finish in the order of its seats."""
    page.locator(".table-card:not(.done)").first.wait_for()
    for card in page.locator(".table-card").all():
        for seat in card.locator("li > button:enabled").all()[:-1]:
            seat.press("Enter")
    expect(page.locator(".table-card small.done")).to_have_count(page.locator(".table-card").count())
