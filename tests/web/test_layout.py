"""The board's layouts and scenes, which are pure functions. Node.js runs them, and no browser is needed."""

import json
import random
import shutil
import subprocess

import pytest

from harness.browsers import WEB
from harness.checks import unavailable
from harness.games import NAMES, game_with, random_rules
from thirtyone import Game, Rules
from thirtyone.protocol.views import Sent, frame_view
from thirtyone.protocol.wire import encode

HANDS = ["AH 3H KS", "2C 5D 9S", "8C 7C 4S", "QD JD 2S"]
# For each list of frames, this follows them as the page does, and returns each frame's scenes.
SCRIPT = """
import { readFileSync } from "node:fs";
import { difference, layout as layOut } from "./layout.js";
import { holdOf, scenesBetween, showdownScene } from "./scenes.js";
const [games, knownCards] = JSON.parse(readFileSync(0, "utf8"));
const layout = (scene) => layOut(scene, false, knownCards);
const follow = (frames) => {
  let [shown, read] = [null, 0];
  return frames.map((view) => {
    const targets = view.results.slice(read).map((result) => showdownScene({ result, view }));
    read = view.results.length;
    return [...targets, ...(view.winner === null ? [view] : [])].flatMap((target) =>
      scenesBetween(shown, target).map((scene) => {
        const before = shown && !["cut", "deal"].includes(scene.event?.kind) ? layout(shown) : null;
        shown = scene;
        const { flights, paid } = difference(before, layout(scene));
        const moved = flights.map(({ face, from, to }) => [face, from?.place ?? null, to.place]);
        const [hold, still] = [holdOf(scene, true), holdOf(scene, false)];
        const round = scene.results.length;
        return { ...layout(scene), moved, paid, hold, still, round, showdown: scene.showdown, cut: scene.cut };
      }),
    );
  });
};
console.log(JSON.stringify(games.map(follow)));
"""


def follow(*games, known_cards=True):
    if not shutil.which("node"):
        unavailable("no Node.js: install it")
    command = ["node", "--input-type=module", "-e", SCRIPT]
    done = subprocess.run(command, input=encode([games, known_cards]), capture_output=True, cwd=WEB / "js" / "board")
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def frame(game, seat):
    return frame_view(game.view(seat), len(game.log), Sent(1))


def scenes_of(game, seat, *moves):
    """Return the scenes that some moves bring, if they arrive in one frame."""
    before = frame(game, seat)
    for move in moves:
        game.play(move)
    return follow([before, frame(game, seat)])[0][1]


def faces(scene):
    return {face for cards in scene["cards"].values() for face in cards if face}


@pytest.mark.parametrize(
    ("players", "sides"), [(2, [[], [0], []]), (4, [[2], [3], [0]]), (9, [[2, 3], [4, 5, 6, 7], [8, 0]])]
)
def test_the_others_sit_clockwise_from_the_readers_left(players, sides):
    *_, scene = follow([frame(Game(Rules(), NAMES[:players], 1), 1)])[0][0]
    assert (scene["bottom"], scene["sides"]) == (1, sides)


def test_the_cut_comes_before_the_deal():
    game = Game(Rules(), NAMES[:3], 1)
    cut, deal = follow([frame(game, 0)])[0][0]
    assert [len(cards) for cards in cut["cards"].values()] == [1, 1, 1]
    assert faces(deal) == {*game.view(0).hand, *game.view(0).discards}
    assert [source for _, source, _ in deal["moved"]] == ["stock"] * 10


@pytest.mark.parametrize(
    ("seat", "moves", "moved"),
    [
        (1, ["draw", "discard KS"], [[[None, "stock", "seat 0"]], [["KS", "seat 0", "pile"]]]),
        (1, ["take", "discard KS"], [[["9H", "pile", "seat 0"]], [["KS", "seat 0", "pile"]]]),
        (0, ["draw", "discard TD"], [[["TD", "stock", "seat 0"]], [["TD", "seat 0", "pile"]]]),
    ],
)
def test_each_event_moves_its_own_card(seat, moves, moved):
    scenes = scenes_of(game_with(Rules(), HANDS[:2], "9H", "TD"), seat, *moves)
    assert [scene["moved"] for scene in scenes] == moved


def test_known_cards_are_seen_to_be_sorted_only_where_they_lie_face_up():
    game = game_with(Rules.preset("widow", opening="none"), HANDS[:2], "KH QC 2D", moves=["swap KS QC", "pass"])
    before = frame(game, 1)
    game.play("swap 3H KH")
    frames = [before, frame(game, 1)]
    [shown], [hidden] = (follow(frames, known_cards=on)[0][1] for on in (True, False))
    assert (shown["faceDown"], hidden["faceDown"]) == ([], ["seat 0"])
    assert sorted(shown["moved"]) == sorted([*hidden["moved"], ["QC", "seat 0", "seat 0"]])


def test_a_swap_moves_two_cards():
    game = game_with(Rules.preset("widow", opening="none"), HANDS[:2], "KH QC 2D")
    [scene] = scenes_of(game, 1, "swap KS KH")
    assert sorted(scene["moved"]) == [["KH", "widow", "seat 0"], ["KS", "seat 0", "widow"]]


def test_each_low_widow_stays_in_sight_even_without_motion():
    rules = Rules.preset("widow", opening="none", low_widow="replace")
    game = game_with(rules, ["9C AH KS", HANDS[1]], "7D 8S 3H", "7H 8H 9H QD QS 4C")
    shown = [(sorted(scene["cards"]["widow"]), scene["still"] > 1000) for scene in scenes_of(game, 1, "swap 9C 3H")]
    assert shown == [(["7D", "8S", "9C"], True), (["7H", "8H", "9H"], True), (["4C", "QD", "QS"], False)]


def test_hands_turn_from_the_best_down_and_only_then_is_anything_paid():
    game = game_with(Rules(), HANDS, "9H", moves=["knock", "pass", "pass"])
    reveal = [scene for scene in scenes_of(game, 2, "pass") if scene.get("showdown")]
    assert [scene["showdown"]["turned"] for scene in reveal] == [[], [3], [3, 0], [3, 0, 1], [3, 0, 1]]
    assert [len(faces(scene)) for scene in reveal] == [3, 6, 9, 12, 12]
    assert [scene["paid"] for scene in reveal] == [[], [], [], [], [1]]
    assert 2000 < sum(scene["hold"] for scene in reveal) < 3000
    assert not any(scene["still"] for scene in reveal)


def test_a_hand_that_is_covered_shows_in_no_scene():
    game = game_with(Rules(), HANDS[:2], "9H")
    before = frame(game, 0)
    game.play("take")
    game.play("discard KS")
    for scene in follow([before, frame(game, None)])[0][1]:
        assert not {"AH", "3H"} & (faces(scene) | {face for face, _, _ in scene["moved"]})


def test_no_scene_of_a_random_game_shows_a_card_twice_or_before_its_time():
    rng, games, allowed = random.Random(1), [], []
    for seed in range(25):
        game = Game(random_rules(rng).replace(lives=2, lap_limit=3), NAMES[: rng.randint(2, 5)], seed)
        seat = rng.choice([0, 1, None])
        views = [game.view(seat)]
        while game.winner is None and len(views) < 40:
            game.play(rng.choice(game.view(game.turn).legal_moves))
            views.append(game.view(seat))
        games.append([frame_view(view, 0, Sent(1)) for view in views])
        allowed.append(views)
    for frames, views in zip(follow(*games), allowed, strict=True):
        for scenes, view in zip(frames, views, strict=True):
            for scene in (each for each in scenes if not each.get("cut")):
                drawn = [face for cards in scene["cards"].values() for face in cards if face]
                assert len(drawn) == len(set(drawn))
                assert set(drawn) <= seen_in_round(view, scene["round"], scene.get("showdown"))
            if view.winner is None:
                assert set(view.hand) | set(view.face_up) <= faces(scenes[-1])


def seen_in_round(view, number, showdown):
    ended, seen = 0, set()
    for event in view.events:
        seen |= {*event.laid, *event.taken} if ended == number and event.kind != "cut" else set()
        ended += event.kind == "round_end"
    if number == len(view.results):
        return seen | set(view.hand)
    hands = view.results[number].hands
    seats = [view.seat, *(showdown["turned"] if showdown else ())]
    return seen.union(*(hands[seat] for seat in seats if seat is not None))
