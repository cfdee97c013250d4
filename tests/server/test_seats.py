import random

import pytest

from harness.clients import SHORT, finish_round, in_turn, play_to_the_end, record_of, settle, two_playing
from thirtyone import Game
from thirtyone.protocol.identity import hashed


def refusals(client):
    return [frame["code"] for frame in client.frames if frame["type"] == "refused"]


def test_a_seat_survives_a_reconnect_and_a_second_tab(still):
    mover, other = in_turn(*two_playing(still))
    name, hand = mover.view["seat"], mover.view["hand"]
    mover.socket.close()
    other.wait_for(lambda: not all(member["here"] for member in other.table["members"]))
    mover.connect()
    tab = mover.guest(secret=mover.secret)
    assert (mover.view["seat"], mover.view["hand"]) == (tab.view["seat"], tab.view["hand"]) == (name, hand)
    assert tab.move("draw") is None
    tab.socket.close()
    settle(mover, other)
    assert len(mover.view["hand"]) == 4
    assert [member["here"] for member in other.table["members"]] == [True, True]


def test_secrets_are_kept_only_hashed(still):
    ann, ben = two_playing(still)
    claim = ann.claim_for(ben.table["you"])
    ben.settle()
    stored = b"".join(path.read_bytes() for path in still.folder.glob("thirtyone.db*")).decode("latin-1")
    for secret in (ann.secret, ben.secret, claim):
        assert hashed(secret) in stored
        assert secret not in stored + still.log.read_text() + str(ben.frames)
        assert hashed(secret) not in str(ann.frames + ben.frames)


def test_a_seat_is_handed_back_once_and_the_old_device_loses_it(still):
    ann, ben = two_playing(still)
    replaced, claim = ann.claim_for(1), ann.claim_for(1)
    assert refusals(ann.guest(claim=replaced)) == ["claim"]
    assert refusals(ann.guest(secret=ann.secret, claim=claim)) == ["claim"]
    phone = ann.guest(claim=claim)
    assert (phone.table["you"], phone.view["hand"]) == (1, ben.view["hand"])
    late = ann.guest(claim=claim)
    assert (refusals(late), late.table["you"], late.view) == (["claim"], None, None)
    phone.connect(claim)
    assert (refusals(phone), phone.table["you"]) == ([], 1)
    ben.settle()
    last = ben.view
    finish_round(ann, phone)
    assert ben.move("draw")["code"] == "not_joined"
    ben.connect()
    assert ben.table["you"] is None
    assert ben.view is last


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("start", {"after": 0}),
        ("add_bot", {"level": "beginner"}),
        ("remove", {"member": 0}),
        ("stand_in", {"member": 0, "on": True}),
        ("hand_back", {"member": 0}),
        ("rules", {"rules": {"lives": 1}}),
        ("settings", {"settings": {"timer": 15}}),
    ],
)
def test_only_the_host_does_the_hosts_part(still, kind, fields):
    ann = still.new_table()
    ben = ann.guest("Ben")
    before = ben.table
    assert ben.ask(kind, **fields)["code"] == "host_only"
    assert ann.guest().ask(kind, **fields)["code"] == "not_joined"
    assert ben.table == before
    assert ann.ask(kind, **fields) is None


def test_what_even_the_host_cannot_do(still):
    ann = still.new_table()
    assert ann.ask("start", after=0)["code"] == "too_few"
    assert ann.ask("add_bot", level="os:system")["code"] == "bad_message"
    assert ann.ask("rules", rules={"lives": 10**30})["code"] == "bad_message"
    assert ann.ask("remove", member=7)["code"] == "unknown"
    ann.ask("add_bot", level="beginner")
    assert ann.ask("hand_back", member=1)["code"] == "not_a_person"
    ann.ask("start", after=0)
    assert ann.ask("rules", rules={})["code"] == ann.ask("skip")["code"] == "in_play"


def test_a_bot_stands_in_until_its_player_returns(server):
    ann, ben = two_playing(server)
    ben.socket.close()
    assert ann.ask("stand_in", member=1, on=True) is None
    ann.wait_for(lambda: ann.to_move)
    assert ann.move("take", discard=ann.view["hand"][0]) is None
    ann.ask("read", game=1, rounds=99)
    ann.wait_for(lambda: ann.to_move)
    ben.connect()
    assert not ben.member("Ben")["stand_in"]
    assert ben.view["seat"] == 1


def test_a_move_sends_the_stand_in_away(still):
    mover, _ = in_turn(*two_playing(still))
    mover.ask("stand_in", member=mover.table["you"], on=True)
    assert any(member["stand_in"] for member in mover.table["members"])
    assert mover.move("draw") is None
    assert not any(member["stand_in"] for member in mover.table["members"])


@pytest.mark.parametrize("removed", [False, True])
def test_a_bot_plays_on_for_someone_who_has_gone(server, removed):
    ann, ben = two_playing(server, rules=SHORT)
    assert (ann.ask("remove", member=1) if removed else ben.ask("leave")) is None
    ben.settle()
    last = ben.view
    play_to_the_end([ann], random.Random(1))
    ben.connect()
    assert ben.table["you"] is None
    assert ben.view is last
    assert ann.member("Ben")["gone"]
    assert ann.ask("start", after=1)["code"] == "too_few"


def test_the_hosts_role_goes_to_someone_who_is_here(still):
    ann = still.new_table(bots=["beginner"])
    ann.guest("Ben").socket.close()
    cat = ann.guest("Cat")
    cat.wait_for(lambda: not cat.member("Ben")["here"])
    ann.ask("leave")
    assert cat.ask("start", after=0) is None
    assert cat.table["host"] == cat.table["you"]


@pytest.mark.parametrize("seated", [True, False])
def test_someone_acts_for_a_host_who_is_away(server, seated):
    ann = server.new_table()
    ben = ann.guest("Ben")
    ben.ask("sit", seated=seated)
    ann.socket.close()
    ben.wait_for(lambda: ben.table["host"] == 1)
    assert ben.ask("add_bot", level="beginner") is None
    ann.connect()
    assert ann.table["host"] == 0
    assert ben.ask("add_bot", level="beginner")["code"] == "host_only"


def test_a_reload_does_not_cost_the_host_the_role(still):
    ann = still.new_table()
    ben = ann.guest("Ben")
    ann.socket.close()
    ben.wait_for(lambda: not ben.member("Ann")["here"])
    assert ben.table["host"] == 0


def test_an_emptied_table_gets_a_new_host(still):
    ann = still.new_table()
    ann.ask("leave")
    ben = ann.guest("Ben")
    assert ben.table["host"] == ben.table["you"]


def test_a_latecomer_watches_and_plays_the_rematch_which_keeps_a_tally(still):
    ann, ben = two_playing(still, rules=SHORT)
    cat, rng = ann.guest("Cat"), random.Random(2)
    assert (cat.view["seat"], cat.view["hand"], cat.view["legal_moves"]) == (None, [], [])
    wins = [0, 0, 0]
    for game in (1, 2):
        play_to_the_end([ann, ben, cat], rng)
        wins[ann.view["winner"]] += 1
        assert [member["wins"] for member in cat.table["members"]] == wins
        status, record = record_of(ann, game)
        assert (status, Game.from_record(record).winner) == (200, ann.view["winner"])
        ann.send("start", after=game)
        assert ann.ask("start", after=game) is None
        settle(ben, cat)
        assert [(each.view["game"], each.view["seat"]) for each in (ann, ben, cat)] == [(game + 1, n) for n in range(3)]
    assert [record_of(ann, game)[0] for game in (1, 2, 3)] == [200, 200, 404]
    assert "attachment" in still.http(f"/api/tables/{ann.table_id}/games/1/record")[1]["content-disposition"]
