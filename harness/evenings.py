"""Runs a tournament's page as its organiser would."""

import json
import shutil
import subprocess

from harness.browsers import WEB, expect
from harness.checks import unavailable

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


def in_node(expression):
    """Return the value of an expression in which `read` is the page's typed.js."""
    if not shutil.which("node"):
        unavailable("no Node.js")
    script = f'import * as read from "./typed.js"; console.log(JSON.stringify({expression}))'
    command = ["node", "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script.encode(), cwd=WEB / "js" / "evening"))
