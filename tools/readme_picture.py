"""Take the README's picture, from a seeded game that bots have played so far. Run: python -m tools.readme_picture"""

import base64
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from harness.browsers import CHROMIUM_FLAGS, Home
from thirtyone import Game, Rules
from thirtyone.bots import get_bot

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "table.png"
NAMES, FACES, BOTS, SEED = ("Ann", "Grandpa", "Greta", "Mia", "Felix"), {0: "fox", 1: "owl", 3: "cat"}, (2, 4), 3
DESKTOP, PHONE, GAP = (1120, 720), (360, 720), 20


def screenshot(home, game, size):
    """Return an <img> of the table as the player to move sees it, with everyone else connected."""
    path = home.lay(game, BOTS, faces=FACES, characters=dict(zip(BOTS, ("greta", "felix"), strict=True)))
    pages = {seat: home.sit(path, seat, size) for seat in FACES}
    page = pages[game.turn]
    while page.locator(".round-over").count():
        page.keyboard.press("Enter")
    page.get_by_text("Away").first.wait_for(state="detached")
    page.evaluate("document.activeElement.blur()")
    return f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def play_until(game, wanted):
    bot = get_bot("steady", SEED)
    while not wanted(view := game.view(game.turn)):
        game.play(bot(view))
    return game


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        with Home(browser, Path(folder, "data"), speed=0.001) as home:
            game = Game(Rules(), NAMES, SEED)
            play_until(game, lambda view: view.seat == 0 and view.lap > 2 and len(view.results) == 1)
            desktop = screenshot(home, game, DESKTOP)
            play_until(game, lambda view: view.knocker is not None and view.seat == 3)
            phone = screenshot(home, game, PHONE)
        page = browser.new_page(viewport={"width": DESKTOP[0] + GAP + PHONE[0], "height": PHONE[1]})
        style = f"body {{ margin: 0; display: flex; gap: {GAP}px }} img {{ border-radius: 14px }}"
        page.set_content(f"<style>{style}</style>{desktop}{phone}")
        page.screenshot(path=PICTURE, omit_background=True)
