"""The walk through a game in play, with its dialogs."""

import pytest

from harness.browsers import expect, play_the_bots
from harness.devices import family
from harness.games import game_with
from harness.layout import REVEAL_PARTS, TABLE_PARTS, faults_at_any_size
from harness.walk import CODE, NINE, look_in, translated, untranslated, use
from thirtyone import Rules


def look_at_the_hint(look, page):
    use(page, "Hint")
    look(page, "hint", ".hint-text", TABLE_PARTS)
    look_in(look, page, "Why?", ready=".odds")


@pytest.mark.parametrize("players", [2, 9])
def test_a_round_of_draw(home, look, players):
    game = game_with(Rules(lives=1, on_the_bus=True, knock_penalty=2), NINE[:players], "AC", "KC")
    page = home.sit(home.lay(game, range(1, players)), locale=CODE)
    look(page, "turn", ".my-turn", TABLE_PARTS)
    for label in "Menu", "Players", "Rules":
        look_in(look, page, label)
    look_in(look, page, "Knock")
    look_at_the_hint(look, page)
    page.keyboard.press("t")
    look(page, "taking", ".picked", TABLE_PARTS)
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    look(page, "drawn", ".picked", TABLE_PARTS)
    look_at_the_hint(look, page)
    page.keyboard.press("1")
    page.locator(".table:not(.my-turn)").wait_for()
    page.keyboard.press("d")
    look(page, "waiting", "#toast p", TABLE_PARTS)

    for move in "knock", *["pass"] * (players - 2):
        game.play(move)
    page = home.sit(home.lay(game, range(1, players - 1)), players - 1, locale=CODE)
    look(page, "last turn", ".last-turn", TABLE_PARTS)
    page.keyboard.press("p")
    look(page, "showdown", ".round-over", REVEAL_PARTS)
    page.locator("[data-key=onward]").press("Enter")
    look(page, "next round", ".table", TABLE_PARTS)
    look_in(look, page, "History")


@pytest.mark.parametrize("players", [2, 9])
def test_a_round_of_widow(home, look, players):
    game = game_with(Rules.preset("widow", lives=3), NINE[:players], "AC KC 2C")
    page = home.sit(home.lay(game, set(range(players)) - {game.turn}), game.turn, locale=CODE)
    look(page, "opening", ".my-turn", TABLE_PARTS)
    look_at_the_hint(look, page)

    game.play("pass")
    page = home.sit(home.lay(game, set(range(players)) - {game.turn}), game.turn, locale=CODE)
    look(page, "turn", ".my-turn", TABLE_PARTS)
    look_at_the_hint(look, page)
    for key in "41":
        page.keyboard.press(key)
        look(page, f"card {key} chosen", ".slot.chosen", TABLE_PARTS)
        page.keyboard.press("Escape")

    for move in "knock", *["pass"] * (players - 2):
        game.play(move)
    page = home.sit(home.lay(game), game.turn, locale=CODE)
    look(page, "last turn", ".last-turn", TABLE_PARTS)
    page.keyboard.press("a")
    look(page, "showdown", ".round-over", REVEAL_PARTS)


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


SHORT_DECK = ["AH KH 7C", *(f"{rank}S {rank}D {other}C" for rank, other in zip("789TJQKA", "89TJQKA6", strict=True))]


@pytest.mark.parametrize("players", [2, 9])
def test_standing_and_a_shown_31(home, look, players):
    rules = Rules.preset("eenendertigen", opening="none", deck=36, round_limit=1, lives=2)
    game = game_with(rules, SHORT_DECK[:players], "QH 6S 6D")
    page = home.sit(home.lay(game, range(1, players)), locale=CODE)
    look(page, "turn", ".my-turn", TABLE_PARTS)
    for label in "Stand", "Rules":
        look_in(look, page, label)
    page.keyboard.press("a")
    look(page, "swap all", "dialog[open]")

    for move in "swap 7C QH", *["pass"] * (players - 2):
        game.play(move)
    page = home.sit(home.lay(game, range(players - 1)), players - 1, locale=CODE)
    look(page, "last turn", ".last-turn", TABLE_PARTS)
    page.keyboard.press("p")
    look(page, "showdown", ".round-over", REVEAL_PARTS)


def test_a_last_swap_and_the_highest_hand(home, look):
    rules = Rules(exchange="widow", opening="none", deck=36, passing="never", swap_all="last")
    rules = rules.replace(showdown_charges="all_but_highest", round_limit=1)
    game = game_with(rules, SHORT_DECK, "QH 6S 6D", moves=["swap all"] * 9)
    page = home.sit(home.lay(game, range(1, 9)), locale=CODE)
    look(page, "no swaps", ".my-turn", TABLE_PARTS)
    for move in "knock", *["pass"] * 8:
        game.play(move)
    page = home.sit(home.lay(game, range(1, 9)), locale=CODE)
    look(page, "showdown", ".round-over", REVEAL_PARTS)


def test_a_low_widow(home, look):
    rules = Rules.preset("widow", low_widow="replace")
    page = home.sit(home.lay(game_with(rules, NINE[:2], "7C 8C 9C"), [1]), locale=CODE)
    page.keyboard.press("p")
    page.locator(".slot[data-code='7C']").wait_for()
    assert untranslated(page) == []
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
    play_the_bots(late)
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
    look(page, "showdown", ".tip", REVEAL_PARTS)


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
