"""Every screen on a small phone, in a language that is 40% longer: no English shows, and nothing is cut off.

`make screens` runs the same walk in a real language, and saves a picture of each screen.
"""

import os
import random
import re
from itertools import count
from pathlib import Path

import pytest

from harness import pseudo
from harness.browsers import expect, hold_review, play_until, press
from harness.devices import Device, family, play_a_game
from harness.games import NAMES, game_with, play_randomly
from harness.layout import SHOWDOWN_PARTS, TABLE_PARTS, cut_off_text, english_in, faults_at_any_size, layout_faults
from thirtyone import Game, Rules
from tools import catalogues

REAL = os.environ.get("THIRTYONE_SCREENS")
CODE, PICTURES = REAL or pseudo.CODE, Path("screens", REAL or "")
CATALOGUE = catalogues.read(catalogues.SOURCES / f"{REAL}.po") if REAL not in (None, "en") else []
NINE = [f"{rank}H {rank}S {other}D" for rank, other in zip("23456789T", "3456789TJ", strict=True)]
HOME_PARTS = ".brand, .recents > *, .field, .choice, .buttons > *"
ENTRY_PARTS = ".bar > *, .entry-prompt, .tile, .endings label, .round-summary > *, .entry .buttons > *"
WINNER_PARTS = ".winner-page header, .winner-page .panel, .next-steps .button"


@pytest.fixture
def speed():
    """Keep the bots from moving, so that each screen stands still."""
    return 0.001


@pytest.fixture
def faults(made_up_language):
    return [made_up_language]


@pytest.fixture
def look(request):
    """Return a function that checks a screen. A test's problems are reported together, by screen."""
    problems, numbers = {}, count(1)

    def look(page, screen, ready, parts=None):
        """Wait for `ready`. A screen that names its `parts` must also fit without scrolling."""
        page.locator(ready).first.wait_for()
        if REAL:
            name = re.sub(r"\W+", "-", f"{request.node.name.removeprefix('test_')} {next(numbers):02} {screen}")
            page.screenshot(path=PICTURES / f"{name}.png")
        found = untranslated(page) + cut_off_text(page) + (layout_faults(page, parts) if parts else [])
        if found:
            problems[screen] = found

    yield look
    assert problems == {}


def translated(english):
    """Return a label in the language of the walk. Of several entries, the page's own comes first."""
    if not REAL:
        return pseudo.translated(english)
    entries = [each for each in CATALOGUE if each.id == english]
    entries.sort(key=lambda each: (not any(at.startswith("web") for at, _ in each.locations), each.context or ""))
    return entries[0].string if entries else english


def untranslated(page):
    return [] if REAL else english_in(page, NAMES)


def use(page, english, **values):
    """Press the button that has this label in English."""
    press(page, translated(english).format(**values), exact=True)


def look_in(look, page, *labels, ready="dialog[open]"):
    """Open a dialog by these buttons, check it and close it."""
    for label in labels:
        use(page, label)
    look(page, labels[-1], ready)
    page.keyboard.press("Escape")


@pytest.mark.skipif(bool(REAL), reason="it needs the made-up language")
def test_the_checks_can_fail(home):
    page = home.device(locale=CODE)
    page.goto(home.url)
    page.locator(".starts").wait_for()
    assert english_in(page) + cut_off_text(page) == []
    page.evaluate(
        """() => {
            const [learn, score] = document.querySelectorAll(".other-ways .button");
            learn.ariaLabel = "Learn";
            score.textContent = "\\ufff9ǪĤ\\ufffb";
            document.querySelector("h1").append("Ann wins");
            document.querySelector(".field b").style.cssText = "display: block; width: 1rem; overflow: hidden";
            document.querySelector(".starts .button").style.cssText = "flex: none; width: 2rem; white-space: nowrap";
            document.querySelector(".pair select").style.width = "1rem";
            document.querySelector(".corner + .corner").style.cssText = "left: 0; right: auto";
        }"""
    )
    assert english_in(page, NAMES) == ["Ann wins", "Learn", "\ufff9ǪĤ\ufffb"]
    found = " ".join(cut_off_text(page))
    for fault in "is clipped", "leaves its box", "leaves the screen", "lies on", "does not fit its field":
        assert fault in found


def test_from_the_start_screen_to_the_lobby(home, look):
    ann, bo = home.device(locale=CODE), home.device(locale=CODE)
    ann.goto(home.url)
    look(ann, "start", ".starts", HOME_PARTS)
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
    ann.locator(".house-rules summary").click()
    look(ann, "house rules of draw", ".house-rules .field")
    ann.locator(".choice input").last.click()
    ann.locator(".choice:last-of-type.chosen").wait_for()
    look_in(look, ann, "Rules")
    ann.get_by_label(translated("Lowest hand that may knock")).select_option("30")
    look(ann, "house rules of Schwimmen", ".warning")
    ann.locator(".choice input").first.click()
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
    use(ann, "Play the bots")
    ann.locator(".table, .showdown").first.wait_for()
    ann.goto(home.url)
    look(ann, "start, with games to go back to", ".recents", HOME_PARTS)
    look_in(look, ann, "All your games")


def test_a_lobby_that_no_phone_can_reach(home, look):
    page = home.device(locale=CODE)
    page.goto(home.server.url)
    page.locator("[name=name]").fill("Ann")
    use(page, "Play with others")
    look(page, "lobby", ".lobby code")


@pytest.mark.parametrize("players", [2, 9])
def test_a_round_of_draw(home, look, players):
    game = game_with(Rules(lives=1, on_the_bus=True), NINE[:players], "AC", "KC")
    page = home.sit(home.lay(game, range(1, players)), locale=CODE)
    look(page, "turn", ".my-turn", TABLE_PARTS)
    for label in "Menu", "Players", "Rules":
        look_in(look, page, label)
    look_in(look, page, "Knock")
    look_in(look, page, "Hint", ready=".odds")
    page.keyboard.press("t")
    look(page, "taking", ".picked", TABLE_PARTS)
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    look(page, "drawn", ".picked", TABLE_PARTS)
    look_in(look, page, "Hint", ready=".odds")
    page.keyboard.press("1")
    page.locator(".table:not(.my-turn)").wait_for()
    page.keyboard.press("d")
    look(page, "waiting", "#toast p", TABLE_PARTS)

    for move in "knock", *["pass"] * (players - 2):
        game.play(move)
    page = home.sit(home.lay(game, range(1, players - 1)), players - 1, locale=CODE)
    look(page, "last turn", ".last-turn", TABLE_PARTS)
    page.keyboard.press("p")
    look(page, "showdown", ".shown", SHOWDOWN_PARTS)
    use(page, "Next round")
    look(page, "next round", ".table", TABLE_PARTS)
    look_in(look, page, "History")


@pytest.mark.parametrize("players", [2, 9])
def test_a_round_of_widow(home, look, players):
    game = game_with(Rules.preset("widow", lives=3), NINE[:players], "AC KC 2C")
    page = home.sit(home.lay(game, set(range(players)) - {game.turn}), game.turn, locale=CODE)
    look(page, "opening", ".my-turn", TABLE_PARTS)
    look_in(look, page, "Hint", ready=".odds")

    game.play("pass")
    page = home.sit(home.lay(game, set(range(players)) - {game.turn}), game.turn, locale=CODE)
    look(page, "turn", ".my-turn", TABLE_PARTS)
    look_in(look, page, "Hint", ready=".odds")
    for key in "41":
        page.keyboard.press(key)
        look(page, f"card {key} chosen", ".slot.chosen", TABLE_PARTS)
        page.keyboard.press("Escape")

    for move in "knock", *["pass"] * (players - 2):
        game.play(move)
    page = home.sit(home.lay(game), game.turn, locale=CODE)
    look(page, "last turn", ".last-turn", TABLE_PARTS)
    page.keyboard.press("a")
    look(page, "showdown", ".shown", SHOWDOWN_PARTS)


@pytest.mark.parametrize(("exchange", "face_up", "keys"), [("pile", "AC", "nt"), ("widow", "AC KC 2C", "n1")])
def test_knocking_after_a_move(home, look, exchange, face_up, keys):
    rules = Rules(exchange=exchange, opening="none", knock_after_move=True, low_widow="replace")
    page = home.sit(home.lay(game_with(rules, NINE, face_up), range(1, 9)), locale=CODE)
    look(page, "turn", ".then-knock", TABLE_PARTS)
    for label in "Menu", "Rules":
        look_in(look, page, label)
    for key in keys:
        page.keyboard.press(key)
        look(page, f"after {key}", ".knocking", TABLE_PARTS)
    assert faults_at_any_size(page, TABLE_PARTS) == []


def test_a_low_widow(home, look):
    rules = Rules.preset("widow", low_widow="replace")
    page = home.sit(home.lay(game_with(rules, NINE[:2], "7C 8C 9C"), [1]), locale=CODE)
    page.keyboard.press("p")
    page.locator(".table-label").wait_for()
    assert untranslated(page) == []
    page.locator(".table-label").wait_for(state="detached")
    look(page, "replaced", ".latest .is-new_widow", TABLE_PARTS)


def test_watching_and_losing_the_server(home, look):
    path = home.lay(game_with(Rules(), NINE[:3], "AC", "KC", ["draw", "discard KC"]))
    ann, late = home.sit(path, locale=CODE), home.device(locale=CODE)
    look(ann, "the mover is away", ".table", TABLE_PARTS)
    late.goto(home.url + path)
    look(late, "join a game in play", "form")
    late.locator("[name=name]").fill("Di")
    use(late, "Join the table")
    look(late, "watching", ".aside", TABLE_PARTS)
    look_in(look, late, "Menu")
    use(ann, "Let a bot play for {name}", name="Bo")
    ann.get_by_text(translated("Bot plays")).wait_for()
    look_in(look, ann, "Players")
    late.goto(home.url)
    late.locator(".starts").wait_for()
    home.server.kill()
    use(late, "Play the bots")
    look(late, "unreachable", "#toast p")
    look(ann, "offline", "#offline p", TABLE_PARTS)


@pytest.mark.parametrize("speed", [200])
@pytest.mark.parametrize(("lesson", "moves"), [(0, ["stock", "4S", "take", "5H"]), (1, ["pass", "4S 5H", "5H TH"])])
def test_a_lesson(home, look, lesson, moves):
    page = home.device(locale=CODE)
    page.goto(home.url)
    use(page, "Learn to play")
    page.locator(".form-to-learn").nth(lesson).press("Enter")
    guide, parts = page.locator(".guide"), f"{TABLE_PARTS}, .guide"
    for number in range(3 + lesson):
        look(page, f"page {number}", ".next", parts)
        use(page, "Next")
    look(page, "first move", ".pointed", parts)
    page.keyboard.press("k")
    look(page, "objection", ".objection", parts)
    for targets in map(str.split, moves):
        for target in targets:
            pointed = f".my-turn .pointed[data-key='{target}']"
            look(page, f"{targets}: {target}", pointed, parts)
            text = guide.text_content()
            page.locator(pointed).press("Enter")
        expect(guide).not_to_have_text(text)
        if page.locator(".next").count():
            look(page, f"after {targets}", ".next", parts)
            use(page, "Next")
    look(page, "knock", ".pointed.knock", parts)
    page.keyboard.press("k")
    page.locator("dialog .primary").press("Enter")
    use(page, "Next")
    look(page, "showdown", ".tip", f"{SHOWDOWN_PARTS}, .tip")


def test_a_blitz_wins_a_game_of_nine(home, look):
    page = home.sit(home.lay(game_with(Rules(lives=1), ["AC KC QC", *NINE[1:]])), locale=CODE)
    look(page, "blitz", ".shown", SHOWDOWN_PARTS)
    use(page, "See who won")
    look(page, "winner", ".winner-page", WINNER_PARTS)


def test_a_review(home, look):
    game = play_randomly(Game(Rules(), ["Ann", "Bo"], seed=1), random.Random(1))
    page = home.sit(home.lay(game, bots=[0]), 1, locale=CODE)
    play_until([page], ["winner"], random.Random(1))
    look(page, "winner", ".winner-page", WINNER_PARTS)
    held = hold_review(page, lambda: use(page, "Review the game"))
    look(page, "working", ".working")
    held.fulfill(body="")
    look(page, "cut short", "dialog .warning")
    use(page, "Try again")
    look(page, "review", ".puzzle")
    use(page, "Show the answer")
    page.locator(".options .button").first.press("Enter")
    look(page, "puzzles", ".puzzle .odds")
    page.keyboard.press("Escape")
    use(page, "Players and rules")
    page.get_by_text(translated("Finished games")).click()
    look(page, "finished games", ".past")


@pytest.mark.parametrize("players", [2, 9])
def test_keeping_score(home, look, players):
    rules = Rules(lives=1, on_the_bus=True, three_aces=True, empty_stock="redeal").to_dict()
    page = home.device_with(seats={}, preferences={"game": "house", "house": {"options": rules}}, locale=CODE)
    page.goto(f"{home.url}/s")
    use(page, "Start scoring")
    look(page, "too few names", ".house-rules")
    for line, name in enumerate(NAMES[:players]):
        page.locator(f"[name=player-{line}]").fill(name)
    look(page, "set-up", "form select")
    use(page, "Start scoring")
    look(page, "entry", ".round-entry", ENTRY_PARTS)
    for label in "Menu", "Rules", "Rounds", "Change who deals":
        look_in(look, page, label)
    look_in(look, page, "Menu", "Keep score on another phone", ready=".qr img")
    use(page, "Menu")
    use(page, "Players")
    use(page, "Options for {name}", name="Ann")
    look(page, "a player", "dialog form")
    page.keyboard.press("Escape")
    if players < 9:
        look_in(look, page, "Add a latecomer", ready="dialog select")
    look(page, "players", ".member-list")
    page.keyboard.press("Escape")
    use(page, "Scoreboard")
    look(page, "scoreboard's link", ".qr img")
    board = home.device(locale=CODE)
    board.goto(page.locator(".invitation input").input_value())
    page.keyboard.press("Escape")

    use(page, "Check the cards")
    for suit, code in [(0, "AS"), (0, "9S"), (0, "2S"), (1, "KH"), (1, "QH"), (1, "2H")]:
        page.locator(".suits button").nth(suit).press("Enter")
        page.locator(f".ranks button[data-key='{code}']").press("Enter")
    look(page, "cards", ".dispute-actions .primary[aria-disabled=false]")
    use(page, "Compare")
    look(page, "verdict", ".shown", SHOWDOWN_PARTS)
    use(page, "Confirm")
    look(page, "after a round", ".on-bus", ENTRY_PARTS)
    look(board, "scoreboard", ".on-bus", ".scoreboard h1, .language-button, .tile, footer > p")
    look_in(look, page, "Rounds")
    waiting = translated("One moment…")
    look_in(look, page, "Undo", ready=f'.question-text:not(:has-text("{waiting}"))')

    page.locator(".tile").first.press("Enter")
    for ending in 3, 1, 2:
        before = page.locator(".round-summary").text_content()
        page.locator(".endings input").nth(ending).check()
        expect(page.locator(".round-summary")).not_to_have_text(before)
        look(page, f"ending {ending}", ".proposed", ENTRY_PARTS)
    use(page, "Confirm")
    if players > 2:
        look(page, "someone is out", ".is-out", ENTRY_PARTS)
        page.locator(".tile.pays, .tile:has(.tokens), .tile:has(.on-bus)").first.press("Enter")
        page.locator(".endings input").nth(2).check()
        use(page, "Confirm")
    look(page, "game over", ".winner-page")
    look(board, "scoreboard at the end", ".winner")
    look_in(look, page, "Menu")
    use(page, "Players and rules")
    look(page, "next game", ".score-setup")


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
    while not ann.locator("dialog.question").count():
        ann.locator(".showdown, dialog.question").wait_for()
        if ann.locator(".showdown").count():
            ann.keyboard.press("Enter")
    look(ann, "the host is asked", "dialog.question")
    use(ann, "No")
    expect(ann.locator("dialog.question")).to_have_count(0)
    look_in(look, ann, "League", ready=".winners")
    use(ann, "League")
    look_in(look, ann, "Start a new season")


def test_my_page(home, look):
    device = Device(home.server)
    page = home.browser_of(device, locale=CODE)
    page.goto(f"{home.url}/me")
    look(page, "empty", ".my-page")
    look_in(look, page, "Add another device", ready=".qr img")
    look_in(look, page, "Erase my data")
    other = home.device(locale=CODE)
    other.goto(f"{home.url}/me#link={device.ask('link')['key']}")
    look(other, "a personal link", ".panel")
    ann = device.new_table(rules={"lives": 2, "lap_limit": 4})
    bo = ann.guest("Bo")
    for seed in range(6):
        play_a_game(ann, bo, seed=seed)
    device.judged()
    page.reload()
    look(page, "full", ".skill svg")
    look_in(look, page, "Replay", ready=".replay .hands")
    for tile in range(2):
        page.locator(".puzzle-tile").nth(tile).press("Enter")
        look(page, f"puzzle {tile}", ".options")
        use(page, "Show the answer")
        look(page, f"answer {tile}", ".odds")
        page.keyboard.press("Escape")


def test_company(home, look):
    (phone, _), (host, bo) = family(home.server, "Ann", "Bo", rules=Rules(lives=3).to_dict())
    assert host.ask("add_person", name="Cy") is host.ask("add_bot", level="beginner") is None
    ann = home.browser_of(phone, locale=CODE)
    ann.goto(f"{home.url}/t/{host.table_id}")
    bo.socket.close()
    ann.get_by_text(translated("Away")).wait_for()
    look_in(look, ann, "Start the game")

    path = home.lay(game_with(Rules(), NINE[:3], "AC", "KC"), shares={2: 0})
    ann, bo = home.sit(path, locale=CODE), home.sit(path, 1, locale=CODE)
    look(ann, "handing over", ".handing-over", TABLE_PARTS)
    look_in(look, bo, "React")
    use(bo, "React")
    use(bo, "One moment")
    look(ann, "a reaction", ".reaction", TABLE_PARTS)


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
