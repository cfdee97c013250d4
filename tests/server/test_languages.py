"""Each reader of a room gets their own language, and nothing else changes with it."""

import json
import random
import re

import pytest

from harness.clients import HELLO, SHORT, first_answer, in_turn, new_sheet, play_to_the_end, two_playing
from harness.games import SEED, random_rules
from harness.pseudo import compile_pseudo, speaking_from
from harness.servers import Server

SENTENCES = {
    *("verdict", "highlight"),
    *("text", "prompt", "headline", "lines", "title", "explained", "headings", "warnings", "message", "label"),
    *("reasons", "summary", "situation", "announcement", "question", "help", "levels", "level_names", "line"),
}


def strings(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [text for part in parts for text in strings(part)]


def parted(value, sentences):
    """Return the value without its sentences, which are added to the list."""
    if isinstance(value, list):
        return [parted(part, sentences) for part in value]
    if not isinstance(value, dict):
        return value
    said = SENTENCES | ({"played"} if "situation" in value else set())
    sentences += strings([part for key, part in value.items() if key in said])
    return {key: parted(part, sentences) for key, part in value.items() if key not in said}


def speaking(client, lang, **more):
    """Change language, and return the frames that follow."""
    client.frames.clear()
    assert client.ask("language", lang=lang, **more) is None
    return [frame for frame in client.frames if frame["type"] != "pong"]


def test_two_people_at_one_table_each_read_their_own_language(still):
    mover, other = in_turn(*two_playing(still))
    speaking(other, "de-AT")
    assert mover.move("knock") is None
    other.settle()
    assert [each.view["events"][-1]["text"] for each in (mover, other)] == [
        "You knocked!",
        f"{mover.table['members'][mover.table['you']]['name']} klopft!",
    ]
    assert "dran" in mover.guest(secret=mover.secret, lang="de").move("draw")["message"]
    assert mover.move("draw")["message"].startswith("It is")


def test_a_change_of_language_sends_the_whole_game_again_and_only_its_sentences_differ(server):
    ann, ben = two_playing(server, rules=SHORT)
    play_to_the_end([ann, ben], random.Random(1))
    english, german, said = speaking(ann, None), speaking(ann, "de"), ([], [])
    assert [frame["type"] for frame in german] == ["table", "view"]
    assert german[1]["events_from"] == german[1]["results_from"] == 0
    assert parted(english, said[0]) == parted(german, said[1])
    assert list(german[0]["rules"]["explained"]) == list(english[0]["rules"]["explained"])
    assert [one for one, other in zip(*said, strict=True) if one == other] == []
    path = f"/api/tables/{ann.table_id}/games/1/record"
    assert server.http(path + "?lang=de")[2] == server.http(path)[2]


def test_a_client_that_names_no_language_gets_english_whatever_its_browser_says(still):
    headers = {"accept-language": "de"}
    for query in ("", "?lang=tlh", "?lang=&suits=x"):
        assert json.loads(still.http("/api/catalogue" + query, None, headers)[2])["presets"]["draw"]["title"] == "Draw"
    assert first_answer(still, "none", additional_headers=headers)["message"].startswith("There is no table")
    assert "Tisch" in first_answer(still, "none", HELLO | {"lang": "de"})["message"]


def test_a_move_that_cannot_be_read_is_refused_in_the_readers_language(still):
    mover, _ = in_turn(*two_playing(still))
    english = mover.move("discard 1X")["message"]
    speaking(mover, "de")
    assert mover.move("discard 1X")["message"] != english


def test_a_refusal_names_a_house_rule_by_its_label(still):
    refusal = still.new_table().ask("rules", rules={"lap_limit": 0})
    assert refusal["message"] == "Lap limit must be a whole number from 1 to 1000, not 0"
    status, _, body = still.http("/api/rulebook?lang=de", {"rules": {"lap_limit": 0}, "players": 2})
    labels = {each["name"]: each["label"] for each in json.loads(still.http("/api/catalogue?lang=de")[2])["options"]}
    assert (status, json.loads(body)["code"]) == (400, refusal["code"])
    assert labels["lap_limit"] in json.loads(body)["message"]


@pytest.mark.parametrize(
    ("deck", "suits", "word"), [(32, "german", "Ober"), (32, "french", "Dame"), (52, "german", "Dame")]
)
def test_the_rules_speak_of_the_readers_own_deck(still, deck, suits, word):
    [table] = speaking(still.new_table(rules={"deck": deck}), "de", suits=suits)
    said = " ".join(strings(table["rules"]["explained"]))
    assert word in said
    assert "\ufff9KS\ufffb" in said and "♠" not in said


@pytest.mark.slow
def test_every_sentence_of_games_lessons_hints_reviews_and_sheets_is_from_the_catalogue(tmp_path):
    compile_pseudo(tmp_path / "words")
    rng, heard = random.Random(1), []
    with Server(tmp_path / "data", 2000, seed=SEED, faults=[speaking_from(tmp_path / "words")]) as server:
        requests = [{"lesson": "draw"}, {"lesson": "widow"}]
        requests += [{"rules": random_rules(rng).to_dict(), "bots": ["beginner"] * 3, "start": True} for _ in range(6)]
        for options in requests:
            ann = server.new_table(**options)
            # Bots may move, and be told of in English, before the first change of language arrives.
            speaking(ann, "en-XA")
            assert speaking(ann, "en-XA")
            while (view := ann.view)["winner"] is None:
                ann.ask("read", game=1, rounds=view["results_from"] + len(view["results"]))
                if view["guide"] and view["guide"]["waits"]:
                    ann.ask("go_on", position=view["position"])
                if ann.to_move:
                    ann.ask("hint")
                    ann.move(rng.choice(["knock", "pass", "draw", "swap all", "discard 9C"]))
                if ann.to_move:
                    ann.move(rng.choice(ann.view["legal_moves"]))
            review = server.http(f"/api/tables/{ann.table_id}/games/1/review/0?lang=en-XA")[2]
            heard += [*ann.frames, json.loads(review.splitlines()[-1])]
        keeper = new_sheet(server)
        speaking(keeper, "en-XA")
        for outcome in [{}, {"losers": [1, 2]}, {"kind": "blitz", "holders": [0]}, *[{"losers": [1]}] * 2]:
            keeper.change("round", outcome=outcome, preview=True)
            keeper.change("round", outcome=outcome)
            keeper.change("undo", preview=True)
        heard += [*keeper.frames, json.loads(server.http("/api/catalogue?lang=en-XA")[2])]
    parted(heard, sentences := [])
    assert len(set(sentences)) > 300
    assert [text for text in sentences if set(re.findall("[A-Za-z]{3,}", text)) - {"Ann", "Pip", "Bruno"}] == []
