"""What a deputy, a forwarded link and a device that was cut off can and cannot do."""

import pytest

from harness.clients import Client, settle
from harness.databases import files_with
from harness.devices import Device, family, play_a_game


def act_as_host(deputy, *absent):
    for client in absent:
        client.socket.close()
    deputy.wait_for(lambda: deputy.table["host"] == deputy.table["you"])
    return deputy


@pytest.fixture
def game(server):
    """Ann, the host, and Ben have finished one game and are in another."""
    devices, (ann, ben) = family(server, "Ann", "Ben")
    play_a_game(ann, ben)
    assert ann.ask("start", after=1) is None
    ben.settle()
    return *devices, ann, ben


def test_a_newcomer_who_acts_for_the_host_keeps_the_game_going_and_takes_nothing(server, game):
    *_, ann, ben = game
    mal = act_as_host(Device(server).visit(ann.table_id, name="Mal"), ann, ben)
    accomplice = Device(server).visit(ann.table_id)
    assert accomplice.ask("ask_for_seat", member=0) is None
    mal.settle()
    [ask] = mal.table["asks"]
    assert (ask["answerable"], mal.table["may_hand_back"], mal.table["full_host"]) == (False, [2], False)
    for kind, fields in {
        "hand_back": {"member": 0},
        "answer_ask": {"ask": ask["id"], "yes": True},
        "remove": {"member": 1},
        "season": {"after": 1},
        "rules": {"rules": {}},
        "delete": {},
    }.items():
        assert mal.ask(kind, **fields)["code"] == "host_only"
    assert [mal.ask("stand_in", member=member, on=True) for member in (0, 1)] == [None, None]
    mal.wait_for(lambda: not mal.table["in_play"])
    assert mal.ask("start", after=2) is None
    assert mal.ask("hand_back", member=0)["code"] == "host_only", "dealing someone in is not playing with them"


def test_a_game_that_was_dealt_to_someone_who_never_came_does_not_count_for_them(server, game):
    phone, _, ann, ben = game
    mal = act_as_host(Device(server).visit(ann.table_id, name="Mal"), ann, ben)
    assert [mal.ask("stand_in", member=member, on=True) for member in (0, 1, 2)] == [None] * 3
    mal.wait_for(lambda: not mal.table["in_play"])
    assert mal.ask("start", after=2) is None
    mal.wait_for(lambda: not mal.table["in_play"])
    rows = phone.http(f"/api/tables/{ann.table_id}/league")[1]["standings"]
    assert ({row["name"]: row["games"] for row in rows}, len(phone.games)) == ({"Ann": 2, "Ben": 2, "Mal": 1}, 2)


def test_a_seat_that_a_deputy_moved_destroys_nothing_and_can_be_taken_back(server, game):
    phone, _, ann, ben = game
    new = Device(server)
    moved = new.visit(ann.table_id, claim=act_as_host(ben, ann).claim_for(0))
    assert (moved.table["you"], moved.table["host"], moved.table["full_host"]) == (0, 0, False)
    for kind, fields in {"delete": {}, "remove": {"member": 1}, "hand_back": {"member": 1}}.items():
        assert moved.ask(kind, **fields)["code"] == "host_only"

    assert [room["seat_moved"] for room in phone.rooms] == [True]
    back = phone.visit(ann.table_id, secret=ann.secret)
    assert (back.table["you"], back.news) == (None, ["Ben has let another device have Ann's seat."])
    assert back.table["losses"][0]["may_take_back"]
    assert ben.ask("take_back", member=0)["code"] == "claim"
    assert back.ask("take_back", member=0) is None
    moved.settle()
    assert (back.table["you"], back.table["full_host"], back.view["seat"], moved.table["you"]) == (0, True, 0, None)
    assert back.ask("take_back", member=0)["code"] == moved.ask("take_back", member=0)["code"] == "claim"


@pytest.mark.parametrize("how", ["leave", "erase"])
def test_a_seat_on_probation_goes_back_whole_when_its_new_device_gives_it_up(server, game, how):
    phone, _, ann, ben = game
    new = Device(server)
    moved = new.visit(ann.table_id, claim=act_as_host(ben, ann).claim_for(0))
    assert (moved if how == "leave" else new).ask(how) in (None, {"complete": True, "found": True, "backup_days": 0})
    back = phone.visit(ann.table_id)
    assert (back.member("Ann")["id"], back.table["full_host"], back.view["players"]) == (0, True, ["Ann", "Ben"])


def test_a_seat_that_the_host_moved_stays_moved_and_its_old_device_is_told_later(server, game):
    _, phone, ann, ben = game
    ben.socket.close()
    Device(server).visit(ann.table_id, claim=ann.claim_for(1))
    old = phone.visit(ann.table_id)
    assert (old.news, old.ask("take_back", member=1)["code"]) == (["Ben's seat has moved to another device."], "claim")


def test_someone_who_was_removed_while_away_is_told(game):
    _, phone, ann, ben = game
    ben.socket.close()
    assert ann.ask("remove", member=1) is None
    assert phone.visit(ann.table_id).news == ["The host has removed you from the table."]


def test_a_host_who_leaves_is_followed_by_someone_they_played_with_and_not_by_a_newcomer(server, game):
    *_, ann, ben = game
    mal = Device(server).visit(ann.table_id, name="Mal")
    ben.socket.close()
    mal.wait_for(lambda: not mal.member("Ben")["here"])
    assert ann.ask("leave") is None
    assert (act_as_host(mal).table["absent_host"], mal.ask("delete")["code"]) == (1, "host_only")


def test_looking_at_a_link_changes_nothing_and_its_maker_cannot_use_it(server, game):
    *_, ann, ben = game
    claim, scanner = ann.claim_for(1), Device(server).visit(ann.table_id)
    assert [scanner.ask("redeem", key=claim, preview=True) for _ in range(2)] == [None, None]
    assert ({"type": "offer", "member": 1} in scanner.frames, scanner.view) == (True, None)
    assert ann.ask("redeem", key=claim)["code"] == "claim"
    ben.settle()
    assert ben.table["you"] == 1
    assert scanner.ask("redeem", key=claim) is None and scanner.table["you"] == 1
    assert Device(server).visit(ann.table_id).ask("redeem", key=claim)["code"] == "claim"


def test_a_link_dies_with_its_makers_right_to_make_it(server):
    _, (ann, ben) = family(server, "Ann", "Ben")
    claim = ann.claim_for(1)
    assert ann.ask("leave") is None
    assert ann.ask("redeem", key=claim)["code"] == "claim"
    ben.settle()
    assert ben.table["you"] == 1


def test_a_phone_that_was_signed_out_keeps_nothing_and_can_destroy_nothing(still, command):
    old, friend = Device(still), Device(still)
    table, sheet = old.new_table("Olga", bots=["steady"], start=True), old.new_sheet()
    theirs = friend.new_sheet()
    used = theirs.key()
    assert old.read(theirs.table_id).ask("redeem", key=used) is None
    claim, key = table.claim_for(0), sheet.key()
    recovery = command("recover", table.table_id, "--data", still.folder).out.split("#key=")[1].split()[0]
    new = old.linked()
    links = [old.ask("link")["key"], new.ask("link")["key"]]

    new.ask("link", sign_out=True)

    for client in table, sheet:
        assert client.until(lambda frame: frame.get("final"))["code"] == "signed_out"
    for headers in old.headers, None:
        for secret in table.secret, claim, recovery:
            again = Client(still, table.table_id, secret, claim=secret, headers=headers)
            assert (again.table["you"], again.view) == (None, None)
    for path, secret in (sheet.table_id, sheet.secret), (sheet.table_id, key), (theirs.table_id, used):
        assert old.read(path, secret).ask("delete")["code"] == "host_only"
    held = [{"kind": "table", "id": table.table_id, "secret": table.secret}]
    assert old.ask("rooms", held=held)["rooms"] == []
    assert [old.http("/api/me", {"type": "use_link", "key": each})[0] for each in links] == [400, 400]
    old.ask("erase")
    assert (len(new.rooms), new.visit(table.table_id).view["hand"]) == (3, table.view["hand"])


def test_after_an_erasure_no_device_of_the_player_keeps_a_friends_sheet(still):
    phone, friend = Device(still), Device(still)
    tablet, sheet = phone.linked(), friend.new_sheet()
    key = sheet.key()
    there = tablet.read(sheet.table_id, key)
    phone.ask("erase")
    assert there.until(lambda frame: frame.get("final"))["code"] == "signed_out"
    assert tablet.read(sheet.table_id, key).ask("delete")["code"] == "host_only"
    assert sheet.change("round") is None


def test_adding_a_device_that_sits_at_the_same_table_says_so_and_removes_no_third_person(still):
    (phone, tablet), (ann, twin) = family(still, "Ann", "Ann 2")
    assert twin.ask("add_person", name="Mia") is None
    key = phone.ask("link")["key"]
    assert tablet.ask("use_link", key=key)["twins"] == [{"given_up": "Ann 2", "kept": "Ann", "sharers": ["Mia"]}]
    tablet.ask("use_link", key=key, confirm=True)
    assert ann.ask("start", after=0) is None
    settle(ann, twin)
    assert [each["name"] for each in ann.table["members"]] == ["Ann", "Mia"]
    assert (twin.table["you"], twin.view["shared"], twin.view["hand"]) == (0, [0, 1], [])


@pytest.mark.parametrize("confirm", [False, True])
def test_a_forwarded_personal_link_takes_nobody_out_of_a_game(still, confirm):
    (phone, friend), (ann, ben) = family(still, "Ann", "Ben")
    assert ann.ask("start", after=0) is None
    key = phone.ask("link")["key"]
    status, refusal = friend.http("/api/me", {"type": "use_link", "key": key, "confirm": confirm})
    assert (status, refusal["code"]) == (400, "claim") and "playing as Ben" in refusal["message"]
    assert friend.visit(ann.table_id).table["you"] == 1
    assert ben.ask("leave") is None
    assert friend.ask("use_link", key=key, confirm=True)["mine"]


def test_a_browser_that_lost_its_cookie_brings_its_seat_along_but_takes_it_from_no_other_device(still):
    phone = Device(still)
    alone, again = phone.new_table(), Device(still)
    assert again.visit(alone.table_id, secret=alone.secret).table["you"] == 0
    assert again.linked().visit(alone.table_id).table["you"] == 0

    phone, again = Device(still), Device(still)
    table, tablet, _ = phone.new_table(), phone.linked(), phone.new_sheet()
    assert again.visit(table.table_id, secret=table.secret).table["you"] == 0
    assert ([room["id"] for room in again.rooms], len(tablet.rooms)) == ([table.table_id], 2)
    tablet.ask("link", sign_out=True)
    assert again.visit(table.table_id, secret=table.secret).table["you"] is None


def test_a_secret_is_no_cookie(still):
    table = Device(still).new_table()
    assert Device(still, table.secret).rooms == []
    assert Client(still, still.new_table().table_id, table.secret).table["you"] is None


def test_a_deputys_link_ends_when_the_host_is_back(server, game):
    *_, ann, ben = game
    claim = act_as_host(ben, ann).claim_for(0)
    ann.connect()
    assert Device(server).visit(ann.table_id).ask("redeem", key=claim)["code"] == "claim"


@pytest.fixture
def three(server):
    """Ann, Mia on her phone, Ben and Cy are playing. Ann's phone is lost, and Ben has let her in on a new one."""
    devices, (ann, ben, cy) = family(server, "Ann", "Ben", "Cy")
    assert ann.ask("add_person", name="Mia") is ann.ask("start", after=0) is None
    return devices[0], ben, cy, Device(server).visit(ann.table_id, claim=act_as_host(ben, ann).claim_for(0))


def test_while_the_hosts_seat_can_be_taken_back_others_let_people_in(server, three):
    _, ben, _, new_ann = three
    asker = Device(server).visit(ben.table_id)
    assert asker.ask("ask_for_seat", member=2) is None and asker.table["asks"][0]["answerable"]
    settle(ben, new_ann)
    assert [each.table["asks"][0]["answerable"] for each in (ben, new_ann)] == [True, False]
    assert ben.ask("answer_ask", ask=ben.table["asks"][0]["id"], yes=True) is None
    assert new_ann.ask("redeem", key=ben.claim_for(2))["code"] == "claim"


def test_taking_a_seat_back_works_from_another_seat_in_play_and_brings_the_right_to_its_sharers(server, three):
    phone, ben, _, thief = three
    Device(server).visit(ben.table_id, claim=ben.claim_for(3))
    ann = phone.visit(ben.table_id, name="Ann 2")
    assert ann.ask("take_back", member=0) is None
    assert thief.ask("take_back", member=3)["code"] == "claim"
    assert ann.ask("take_back", member=3) is None and ann.view["shared"] == [0, 3]


def test_the_league_and_an_erasure_follow_a_person_through_a_new_phone_and_leaving(server):
    (_, old), (ann, ben) = family(server, "Ann", "Benedikta", bots=["steady"])
    play_a_game(ann, ben)
    new, member = Device(server), ben.table["you"]
    assert new.visit(ann.table_id, claim=ann.claim_for(member)).ask("leave") is None
    for seed in 1, 2:
        play_a_game(ann, seed=seed)
    old.visit(ann.table_id, name="Zoe")
    again = new.visit(ann.table_id, name="Benedikta")
    rows = new.http(f"/api/tables/{ann.table_id}/league")[1]["standings"]
    assert sorted((row["name"], row["games"]) for row in rows) == [("Ann", 3), ("Benedikta", 1), ("Bo", 3), ("Zoe", 0)]
    assert again.ask("leave") is None
    new.ask("erase")
    assert files_with(server.folder, "Benedikta") == []


def test_someone_who_joins_again_has_still_played_with_the_others(server, game):
    *_, ann, ben = game
    assert ben.ask("leave") is ben.ask("join", name="Ben") is None
    assert act_as_host(ben, ann).ask("hand_back", member=0) is None


def test_a_device_that_was_signed_out_is_not_told_that_it_erased_or_signed_out_anything(still):
    phone = Device(still)
    tablet, _ = phone.linked(), phone.new_table()
    phone.ask("link", sign_out=True)
    assert tablet.ask("erase")["found"] is False
    assert tablet.http("/api/me", {"type": "link", "sign_out": True})[1]["code"] == "signed_out"


def test_only_the_first_keeper_can_stop_the_others(still):
    first = Device(still).new_sheet()
    second, unused = Device(still).read(first.table_id, first.key()), first.key()
    assert (second.ask("drop_keepers")["code"], first.sheet["other_keepers"]) == ("host_only", 1)
    assert first.ask("drop_keepers") is None
    assert second.ask("delete")["code"] == "host_only" and second.ask("redeem", key=unused)["code"] == "claim"
