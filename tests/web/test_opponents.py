"""The characters' faces and words, which Node.js works out, and meeting them in a browser."""

import json
import random
import shutil
import subprocess

import pytest

from harness.browsers import WEB, check, expect, open_table, play_the_bots, play_until, press
from harness.checks import unavailable
from harness.games import game_with
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.bots.characters import CHARACTERS
from thirtyone.protocol.views import Sent, frame_view
from thirtyone.protocol.wire import encode

SCRIPT = """
import { readFileSync } from "node:fs";
import { moodOf } from "./board/moods.js";
import { remarksOf } from "./table/remarks.js";
import { VOICES } from "./table/voices.js";
globalThis.Node = class {};
const show = (view) => {
  const seats = view.players.map((_, seat) => seat);
  const remarks = remarksOf(view, seats).map((each) => ({
    ...each,
    words: Object.values(VOICES).map((voice) => voice()[each.cue][each.variant] ?? null),
  }));
  return { moods: seats.map((seat) => moodOf(view, seat)), remarks };
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(show)));
"""


def frame(game, seat):
    return frame_view(game.view(seat), len(game.log), Sent(1))


def shown(frames):
    if not shutil.which("node"):
        unavailable("no Node.js: install it")
    command = ["node", "--input-type=module", "-e", SCRIPT]
    done = subprocess.run(command, input=encode(frames), capture_output=True, cwd=WEB / "js")
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_games_that_differ_only_in_hidden_cards_get_the_same_faces_and_words():
    games = []
    for hands in ["KH QH 2C", "KS QS JS", "2D 3H 4S"], ["3D 4H 2C", "2S 5H 7C", "AD KD 9D"]:
        game, frames = game_with(Rules(), hands, "8H"), []
        for move in "take", "discard 2C", "knock":
            game.play(move)
            frames += [frame(game, seat) for seat in range(3)]
        games.append(shown(frames))
    assert games[0] == games[1]
    assert [games[0][at]["moods"] for at in (3, 6)] == [["pleased", "calm", "calm"], ["worried", "smug", "worried"]]
    assert games[0][-1]["remarks"]


def test_they_speak_now_and_then_and_never_repeat_themselves_or_take_a_word_back():
    game, bot, frames = Game(Rules(lives=5), ["Ann", "Bo", "Cy"], seed=2), get_bot("greedy"), []
    while game.turn is not None:
        game.play(bot(game.view(game.turn)))
        if len(game.log) % 20 == 0 or game.turn is None:
            frames.append(frame(game, 0))
    *earlier, last = shown(frames)
    said = [(each["seat"], *each["words"]) for each in last["remarks"]]
    assert 3 < len(set(said)) == len(said) < 2 * len(game.results)
    assert all(len(set(filter(None, words))) == len(CHARACTERS) for _, *words in said)
    assert all(each["remarks"] == last["remarks"][: len(each["remarks"])] for each in earlier)
    assert [mood == "glum" for seat, mood in enumerate(last["moods"]) if seat != game.winner] == [True, True]


def tick(page, name):
    page.get_by_role("checkbox", name=name).press("Space")


@pytest.mark.parametrize("speed", [50])
def test_a_lone_player_picks_an_opponent_who_answers_remembers_and_can_be_muted(home):
    page = home.device_with(
        seats={}, preferences={"name": "Nora", "bots": 1, "house": {"options": {"lives": 1}}, "game": "house"}
    )
    page.goto(home.url)
    press(page, "Choose opponents")
    # A namesake is passed over, and the last opponent cannot be dropped.
    expect(page.get_by_role("checkbox", name="Ines", checked=True)).to_be_disabled()
    tick(page, "Bruno")
    tick(page, "Ines")
    check(page, "cast")
    press(page, "Done")
    play_the_bots(page)
    expect(page.locator(".seating .name")).to_have_text(["Bruno"])
    play_until([page], ["winner"], random.Random(1))
    expect(page.locator(".rivalry")).to_contain_text("1 to 0")
    expect(page.locator(".quote .words")).to_be_visible()
    press(page, "React")
    press(page, "Smiles")
    expect(page.locator(".tally li:not(.own) .reaction")).to_be_visible()
    for label in "Players and rules", "About Bruno":
        press(page, label)
    expect(page.locator("dialog .rivalry")).to_contain_text("1 to 0")
    page.get_by_role("switch", name="talk").press("Space")
    for label in "Close", "Rematch":
        press(page, label)
    play_until([page], ["winner"], random.Random(1))
    page.locator(".rivalry").wait_for()
    expect(page.locator(".quote .words")).to_have_count(0)


def test_a_lobby_seats_characters_by_level_or_by_name(home):
    page = home.device()
    open_table(page, home.url, bots=2, level="Expert")
    press(page, "Choose opponents")
    tick(page, "Otto")
    expect(page.locator(".member-list .name")).to_have_text(["Ann", "Vera", "Bo", "Otto"])
    tick(page, "Vera")
    expect(page.locator(".member-list .name")).to_have_text(["Ann", "Bo", "Otto"])
