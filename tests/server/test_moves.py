import pytest

from harness.clients import finish_round, in_turn, record_of, settle, two_playing
from harness.games import SEED
from harness.servers import Server


def test_a_move_sent_twice_acts_once(still):
    mover, other = in_turn(*two_playing(still))
    move = {"id": "once", "game": 1, "position": mover.view["position"], "move": "draw"}
    mover.send("move", **move)
    assert mover.ask("move", **move) is None
    assert mover.move(mover.view["legal_moves"][0]) is None
    assert mover.ask("move", **move) is None
    other.settle()
    assert mover.view["played"] == "once"
    assert other.view["position"] == move["position"] + 2


def test_a_move_sent_again_after_the_rematch_is_still_known(still):
    ann, ben = two_playing(still, rules={"lives": 1})
    mover, _ = in_turn(ann, ben)
    move = {"id": "knock", "game": 1, "position": mover.view["position"], "move": "knock"}
    assert mover.ask("move", **move) is None
    assert in_turn(ann, ben)[0].move("pass") is None
    settle(ann, ben)
    while ann.view["winner"] is None:
        finish_round(ann, ben)
    assert ann.ask("start", after=1) is None
    assert mover.ask("move", **move) is None
    assert (mover.view["game"], mover.view["played"], mover.view["knocker"]) == (2, "knock", None)
    assert mover.ask("move", **{**move, "id": "another"})["code"] == "stale"


def test_a_seat_and_its_moves_survive_a_kill(tmp_path):
    with Server(tmp_path / "data", 0.01, seed=SEED) as server:
        mover, other = in_turn(*two_playing(server))
        move = {"id": "once", "game": 1, "position": mover.view["position"], "move": "draw"}
        mover.send("move", **move)
        before = mover.until(lambda frame: frame.get("played") == "once")
        server.kill()
        server.start()
        mover.connect()
        other.connect()
        assert mover.ask("move", **move) is None
        for field in ("seat", "hand", "picked", "position", "legal_moves", "played"):
            assert mover.view[field] == before[field]
        assert mover.move(mover.view["legal_moves"][0]) is None
        other.settle()
        assert other.to_move


@pytest.mark.parametrize(
    ("move", "changes", "code"),
    [
        ("draw", {"position": 0}, "stale"),
        ("draw", {"position": 999}, "stale"),
        ("draw", {"game": 2}, "stale"),
        ("pass", {}, "illegal"),
        ("fly", {}, "illegal"),
        ("deal AH", {}, "illegal"),
        ("take", {"discard": "ZZ"}, "illegal"),
        ("draw", {"discard": "AH"}, "bad_message"),
    ],
)
def test_a_refused_move_gets_an_answer_and_the_view(still, move, changes, code):
    mover, _ = in_turn(*two_playing(still))
    before, heard = mover.view, len(mover.frames)
    refusal = mover.move(move, id="mine", **changes)
    assert (refusal["code"], refusal["id"], refusal["final"]) == (code, "mine", False)
    assert [frame["type"] for frame in mover.frames[heard:] if frame["type"] != "pong"] == ["refused", "view"]
    assert (mover.view["position"], mover.view["hand"]) == (before["position"], before["hand"])


def test_each_of_many_stale_moves_is_answered(still):
    ann, _ = two_playing(still)
    for number in range(200):
        ann.send("move", id=str(number), game=1, position=0, move="draw")
    ann.settle()
    assert [frame["id"] for frame in ann.frames if frame["type"] == "refused"] == [*map(str, range(200))]


def test_a_take_and_its_discard_are_all_or_nothing(still):
    mover, other = in_turn(*two_playing(still))
    before, heard = mover.view, len(other.frames)
    assert mover.move("take", discard=other.view["hand"][0])["code"] == "illegal"
    assert mover.move("take", discard=before["hand"][0]) is None
    other.settle()
    [seen] = [frame for frame in other.frames[heard:] if frame["type"] == "view"]
    assert [event["kind"] for event in seen["events"]] == ["take", "discard"]
    assert set(mover.view["hand"]) == {*before["hand"][1:], before["discards"][-1]}


def test_each_connection_begins_with_a_full_view(still):
    ann, ben = two_playing(still)
    finish_round(ann, ben)
    views = [frame for frame in ann.frames if frame["type"] == "view"]
    assert views[-1]["events_from"] > 0
    tab = ann.guest(secret=ann.secret)
    table, view = [frame for frame in tab.frames if frame["type"] != "pong"]
    assert table["you"] == ann.table["you"]
    assert (view["events_from"], view["results_from"], view["players"]) == (0, 0, ["Ann", "Ben"])
    assert view["rules"] == table["rules"]["options"]
    for field in ("events", "results"):
        assert view[field] == [item for frame in views for item in frame[field]] != []


def test_nobody_moves_for_another_seat(still):
    mover, other = in_turn(*two_playing(still))
    position = mover.view["position"]
    assert other.move("draw")["code"] == "not_your_turn"
    assert mover.guest("Wes").move("draw")["code"] == "not_your_turn"
    stranger = mover.guest()
    assert stranger.ask("move", id="x", game=1, position=position, move="draw")["code"] == "not_joined"
    settle(mover, stranger)
    assert (mover.view["position"], stranger.view) == (position, None)


def test_no_move_before_the_game_or_after_it(still):
    assert still.new_table().ask("move", id="x", game=0, position=0, move="draw")["code"] == "not_started"
    ann, ben = two_playing(still, rules={"lives": 1})
    finish_round(ann, ben)
    assert "over" in ann.move("draw")["message"]


@pytest.mark.parametrize("game", [1, 0, 2, -1, "x", "9" * 20, pytest.param("9" * 5000, id="huge")])
def test_no_record_of_a_game_that_is_not_over(still, game):
    status, answer = record_of(two_playing(still)[0], game)
    assert (status, answer["code"]) == (404, "no_record")


def test_a_take_travels_with_a_discard_that_knocks(still):
    mover, other = in_turn(*two_playing(still, rules={"knock_after_move": True}))
    position, top = mover.view["position"], mover.view["discards"][-1]
    assert mover.move("take", discard=f"{top} knock") is None
    other.settle()
    assert (other.view["position"], other.view["knocker"]) == (position + 2, mover.view["seat"])
    assert [event["kind"] for event in other.view["events"]] == ["take", "discard", "knock"]
    assert other.move("take", discard=f"{top} knock")["code"] == "illegal"
    assert other.view["position"] == position + 2
