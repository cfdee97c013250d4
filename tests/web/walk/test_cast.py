"""The walk through choosing characters, meeting one at the table, and what they say."""

from harness.games import game_with
from harness.layout import REVEAL_PARTS
from harness.walk import CODE, NINE, look_in, use
from thirtyone import Rules

CAST = {1: "bruno", 2: "nora", 3: "felix"}


def test_choosing_opponents(home, look):
    page = home.device(locale=CODE)
    page.goto(home.url)
    look_in(look, page, "Choose opponents")


def test_meeting_a_character(home, look):
    page = home.sit(home.lay(game_with(Rules(), NINE[:4]), bots=CAST, characters=CAST), locale=CODE)
    page.locator(".seat .face-button").first.tap()
    look(page, "a character", ".character")


def test_their_words_at_a_showdown(home, look):
    game = game_with(Rules(lives=1, blitz_charges="lowest"), ["AC KC QC", *NINE[1:4]])
    page = home.sit(home.lay(game, bots=CAST, characters=CAST), locale=CODE)
    look(page, "showdown", ".table-talk .quote", REVEAL_PARTS)


def test_their_words_after_the_game(home, look):
    game = game_with(Rules(lives=1), ["AC KC QC", *NINE[1:4]])
    page = home.sit(home.lay(game, bots=CAST, characters=CAST), locale=CODE)
    use(page, "See who won")
    look(page, "winner", ".winner-page .quote", ".winner-page header, .winner-page .panel, .next-steps .button")
