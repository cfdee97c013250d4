"""The course, the knock chart and the coach's remarks, in the page."""

import pytest

from harness.browsers import check, expect, press, slot
from harness.devices import Device
from harness.games import game_with
from harness.puzzles import give_answer
from thirtyone import Rules
from thirtyone.coach.odds import knock_table


@pytest.fixture
def speed():
    return 0.001


def test_a_set_of_drills_moves_its_skill_on_even_if_the_network_drops_at_its_end(home, axe):
    page, puzzles = home.browser_of(Device(home.server)), []
    page.on("response", lambda answer: '"drill"' in (answer.request.post_data or "") and puzzles.append(answer))
    page.goto(f"{home.url}/me#course")
    card = page.locator(".skills [data-key=take]")
    card.wait_for()
    check(page, "course")
    card.get_by_role("button").press("Enter")
    for number in range(5):
        expect(page.locator(".puzzle .line")).to_contain_text(f"{number + 1} of 5")
        answer = next(iter(puzzles[number].json()["answers"]))
        page.context.set_offline(number == 4)
        give_answer(page, answer)
        if number == 4:
            page.locator("#toast p").wait_for()
            page.context.set_offline(False)
        page.locator(".ending .primary").press("Enter")
    expect(card).to_contain_text("5 of 5")
    expect(card.locator(".passed")).to_have_count(1)
    expect(card.get_by_role("button")).to_be_focused()


def test_the_menu_has_the_games_chart_and_a_switch_for_remarks(home, axe):
    game = game_with(Rules(), ["KH 9H 2D", "QS JS 4D", "8C 7C 3S"], "AH", "2C")
    page = home.sit(home.lay(game, [1, 2]))
    press(page, "Menu")
    press(page, "Knock chart")
    expect(page.locator(".knock-chart td")).to_have_text([str(value) for value in knock_table(Rules(), [3])[3]])
    check(page, "knock chart")
    page.keyboard.press("Escape")
    press(page, "Menu")
    page.get_by_label("Judge each move").check()
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    expect(page.locator(".remark:not(.good)")).to_contain_text("A♥")
    slot(page, "2C").press("Enter")
    page.locator(".remark.good").wait_for()
