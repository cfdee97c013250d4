"""The walk through the course, a drill and the knock chart."""

from harness.devices import Device, play_a_game
from harness.games import game_with
from harness.layout import TABLE_PARTS
from harness.walk import CODE, NINE, look_in
from thirtyone import Rules


def test_the_course(home, look):
    device = Device(home.server)
    ann = device.new_table(rules={"lives": 2, "lap_limit": 4})
    bo = ann.guest("Bo")
    for seed in range(4):
        play_a_game(ann, bo, seed=seed)
    device.judged()
    page = home.browser_of(device, locale=CODE)
    page.goto(f"{home.url}/me#course")
    look(page, "skills", ".skills .mark")
    page.locator("[data-key=drill-knock]").press("Enter")
    look(page, "drill", ".puzzle", TABLE_PARTS)


def test_the_knock_chart(home, look):
    page = home.sit(home.lay(game_with(Rules(), NINE[:2]), [1]), locale=CODE)
    look_in(look, page, "Menu", "Knock chart", ready=".knock-chart[aria-busy=false]")
