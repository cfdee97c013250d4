"""Hints and reviews over the wire. Nothing here depends on which move the coach prefers."""

import json
import random

import pytest

from harness.checks import cards_in
from harness.clients import SHORT, in_turn, play_to_the_end, record_of, settle, two_playing


def hint(client):
    assert client.ask("hint") is None
    return next(frame for frame in reversed(client.frames) if frame["type"] == "advice")


def review_path(client, game=1, seat=0):
    return f"/api/tables/{client.table_id}/games/{game}/review/{seat}"


def finished(server):
    ann, ben = two_playing(server, rules={"lives": 2})
    play_to_the_end([ann, ben], random.Random(1))
    return ann, ben


def test_hints_are_on_against_bots_and_off_among_people(still):
    ann = still.new_table(bots=["steady"])
    assert ann.table["hints"]
    ben = ann.guest("Ben")
    ann.settle()
    assert not ann.table["hints"] and not ben.table["hints"]


def test_a_watcher_does_not_turn_hints_off(still):
    ann = still.new_table(bots=["steady"], start=True)
    late = ann.guest("Ben")
    assert late.table["hints"]
    assert late.ask("hint")["code"] == "not_your_turn"


def test_only_the_host_turns_hints_on_and_everyone_is_told(still):
    ann, ben = two_playing(still)
    mover, other = in_turn(ann, ben)
    assert mover.ask("hint")["code"] == "no_hints"
    assert ben.ask("settings", settings={"hints": True})["code"] == "host_only"
    assert ann.ask("settings", settings={"hints": True}) is None
    settle(ann, ben)
    assert ann.table["hints"] and ben.table["hints"]
    assert other.ask("hint")["code"] == "not_your_turn"
    assert ann.guest().ask("hint")["code"] == "not_joined"
    assert hint(mover)["position"] == mover.view["position"]
    other.settle()
    assert "advice" not in [frame["type"] for frame in other.frames]


def test_no_hint_outside_a_game(still):
    assert still.new_table(bots=["steady"]).ask("hint")["code"] == "not_your_turn"


@pytest.mark.parametrize("preset", ["draw", "widow", "schwimmen", "eenendertigen"])
def test_hints_cover_every_move_and_name_no_hidden_card(still, preset):
    players = two_playing(still, rules={"preset": preset, **SHORT}, settings={"hints": True})
    while (mover := in_turn(*players)[0]).to_move:
        view, advice = mover.view, hint(mover)["advice"]
        assert sorted(choice["move"] for choice in advice["choices"]) == sorted(view["legal_moves"])
        assert all(0 <= choice["paying"] <= 1 for choice in advice["choices"])
        assert advice["summary"] and advice["reasons"]
        named = cards_in(json.dumps(advice, ensure_ascii=False))
        assert named <= cards_in([view[part] for part in ("hand", "widow", "discards", "known")])
        best = advice["choices"][0]
        assert mover.move(best["move"], discard=best["discard"]) is None
    assert mover.view["winner"] is not None


def test_the_expert_is_a_level(server):
    assert "expert" in json.loads(server.http("/api/catalogue")[2])["levels"]
    ann = server.new_table(bots=["expert"], rules=SHORT, start=True)
    play_to_the_end([ann], random.Random(1))
    assert ann.member("Bo")["bot"] == "expert"


def test_a_review_tells_its_progress_and_then_its_findings(still):
    ann, _ = finished(still)
    for seat in (0, 1):
        status, headers, body = still.http(review_path(ann, seat=seat))
        assert (status, headers["content-type"]) == (200, "application/x-ndjson")
        *steps, last = map(json.loads, body.splitlines())
        shares = [step["progress"] for step in steps]
        assert shares and shares == sorted(shares) and shares[-1] <= 1
        review, won = last["review"], ann.view["winner"] == seat
        assert (review["players"], review["seat"], review["won"]) == (["Ann", "Ben"], seat, won)
        assert [review["graph"][at]["chance"] for at in (0, -1)] == [0.5, won]
        assert len(review["puzzles"]) == min(3, review["mistakes"])


def test_a_review_can_speak_of_its_seat_by_name(still):
    ann, _ = finished(still)
    answers = (still.http(review_path(ann) + query)[2] for query in ("", "?voice=name"))
    assert [json.loads(body.splitlines()[-1])["review"]["summary"][0][:4] for body in answers] == ["You ", "Ann "]


def test_no_review_of_a_game_in_play_or_of_no_seat(still):
    ann, _ = finished(still)
    assert ann.ask("start", after=1) is None
    assert still.http(review_path(ann))[0] == record_of(ann)[0] == 200
    for game, seat in [(2, 0), (3, 0), (0, 0), ("x", 0), (1, 2), (1, -1), (1, "x")]:
        status, _, body = still.http(review_path(ann, game, seat))
        assert (status, json.loads(body)["code"]) == (404, "no_record")
