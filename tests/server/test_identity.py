"""One player across tables and devices, and the ways in which a seat or a sheet reaches another device."""

import re
from http.cookies import SimpleCookie

import pytest

from harness.clients import Client, Reader, in_turn, new_sheet, settle
from harness.databases import run_sql
from harness.devices import Device, family, play_a_game
from harness.servers import Server


def cookie_set_by(server, path="/", **headers):
    return SimpleCookie(server.http(path, headers=headers)[1]["set-cookie"])["thirtyone"]


@pytest.mark.parametrize("path", ["/", "/t/abc", "/s", "/s/abc", "/b/abc", "/me"])
def test_every_page_sets_a_cookie_that_no_script_or_cache_gets(server, path):
    cookie = cookie_set_by(server, path)
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"], cookie["path"]) == (True, "lax", "", "/")
    assert int(cookie["max-age"]) > 365 * 86400
    assert "private" in server.http(path)[1]["cache-control"]


def test_a_cookie_is_renewed_even_with_an_unchanged_page_and_a_malformed_one_is_replaced(server):
    device, tag = Device(server), server.http("/")[1]["etag"]
    assert cookie_set_by(server, **device.headers, **{"if-none-match": tag}).value == device.cookie
    assert len(cookie_set_by(server, cookie="thirtyone=1").value) == 32


def test_the_cookie_is_secure_over_https(tmp_path):
    with Server(tmp_path / "data", public_url="https://cards.example.org") as server:
        assert cookie_set_by(server, host="cards.example.org")["secure"]
        assert cookie_set_by(server, **{"x-forwarded-proto": "https"})["secure"]
        assert not cookie_set_by(server)["secure"]


def test_the_cookie_alone_brings_back_a_seat_and_a_sheet_and_is_not_stored(still):
    device = Device(still)
    table, sheet = device.new_table(bots=["steady"], start=True), device.new_sheet()
    assert device.visit(table.table_id).view["hand"] == table.view["hand"]
    assert device.read(sheet.table_id).change("round") is None
    stranger = Device(still)
    assert (stranger.visit(table.table_id).table["you"], stranger.read(sheet.table_id).sheet["keeper"]) == (None, False)
    assert device.cookie not in str(run_sql(still.folder, "SELECT * FROM devices"))


def test_a_browser_of_the_released_version_brings_its_rooms_and_their_games(server):
    old, sheet = server.new_table(rules={"lives": 1, "lap_limit": 2}, bots=["steady"]), new_sheet(server)
    play_a_game(old)
    held = [
        {"kind": "table", "id": old.table_id, "secret": old.secret, "seen": 2},
        {"kind": "sheet", "id": sheet.table_id.removeprefix("sheets/"), "secret": sheet.secret, "seen": 1},
    ]
    device, guesser = Device(server), Device(server)
    assert guesser.ask("rooms", held=[each | {"secret": "x" * 22} for each in held])["rooms"] == []
    assert [room["id"] for room in device.ask("rooms", held=held)["rooms"]] == [each["id"] for each in held]
    assert (len(device.games), guesser.games) == (1, [])
    assert Client(server, old.table_id, old.secret).table["you"] == 0


def test_the_start_screen_lists_first_what_waits_for_me(still):
    (phone, other), (ann, ben) = family(still, "Ann", "Ben")
    assert ann.ask("start", after=0) is None
    mover, waiter = in_turn(ann, ben)
    mine, theirs = (phone, other) if mover is ann else (other, phone)
    sheets = [device.new_sheet().table_id.removeprefix("sheets/") for device in (mine, theirs)]
    assert [(room["id"], room["my_turn"]) for room in mine.rooms] == [(ann.table_id, True), (sheets[0], False)]
    assert [(room["id"], room["my_turn"]) for room in theirs.rooms] == [(sheets[1], False), (ann.table_id, False)]
    assert mover.move("knock") is None
    assert ([room["my_turn"] for room in mine.rooms], theirs.rooms[0]["my_turn"]) == ([False, False], True)
    assert waiter.ask("leave") is None
    assert [room["id"] for room in theirs.rooms] == [sheets[1]]


def test_games_against_bots_never_push_the_family_off_the_list(still):
    (phone, _), (ann, _) = family(still, "Ann", "Ben")
    solo = [phone.new_table().table_id for _ in range(30)]
    assert [room["id"] for room in phone.rooms] == [*reversed(solo[-5:]), ann.table_id]


def test_a_personal_link_adds_a_device_and_what_that_had_of_its_own(server):
    phone, tablet = Device(server), Device(server)
    first, second = phone.play_bots("Cleo"), tablet.play_bots("Cleo")
    key = phone.ask("link")["key"]
    assert tablet.ask("use_link", key=key) == {
        "name": "Cleo",
        "mine": False,
        "brings": True,
        "twins": [],
        "leaves": False,
    }
    assert len(tablet.games) == 1
    assert tablet.ask("use_link", key=key, confirm=True)["mine"]
    assert [game["table"] for game in phone.games] == [second.table_id, first.table_id]
    assert (tablet.games, tablet.visit(first.table_id).table["you"]) == (phone.games, 0)
    assert phone.ask("link") == {"key": key, "site": None, "devices": 2}


def test_a_device_that_changes_players_takes_nothing_from_one_who_has_others(server):
    phone, friend = Device(server), Device(server)
    phone.play_bots()
    shared = phone.linked()
    key = friend.ask("link")["key"]
    assert shared.ask("use_link", key=key)["leaves"] and shared.ask("use_link", key=key, confirm=True)["mine"]
    assert (len(phone.games), shared.games, friend.games) == (1, [], [])


def test_replacing_a_link_ends_every_earlier_one_and_signing_out_ends_the_other_devices(still):
    phone = Device(still)
    table, tablet = phone.new_table(), phone.linked()
    keys, there = [phone.ask("link")["key"], tablet.ask("link")["key"]], tablet.visit(table.table_id)
    assert phone.ask("link", replace=True)["key"] not in keys
    for key in keys:
        assert Device(still).http("/api/me", {"type": "use_link", "key": key, "confirm": True})[1]["code"] == "claim"
    assert len(tablet.rooms) == 1
    assert phone.ask("link", sign_out=True)["devices"] == 1
    assert there.until(lambda frame: frame["type"] == "refused")["final"]
    assert (tablet.rooms, tablet.visit(table.table_id).table["you"]) == ([], None)


def test_the_link_that_added_a_device_does_not_let_it_back_in_once_it_has_signed_out(server):
    phone, tablet = Device(server), Device(server)
    phone.new_table()
    key = phone.ask("link")["key"]
    tablet.ask("use_link", key=key, confirm=True)
    tablet.ask("sign_out")
    assert tablet.http("/api/me", {"type": "use_link", "key": key, "confirm": True})[1]["code"] == "claim"
    assert tablet.ask("use_link", key=phone.ask("link")["key"], confirm=True)["mine"]


def test_without_a_cookie_there_is_an_empty_page_and_no_link(server):
    assert server.http("/api/me", {"type": "rooms"})[2] == b'{"device":null,"rooms":[],"name":null}'
    assert b'"games":0' in server.http("/api/me", {"type": "progress"})[2]
    assert b"no_cookie" in server.http("/api/me", {"type": "link"})[2]


def test_another_sites_page_cannot_use_the_cookie(server):
    device = Device(server)
    device.play_bots()
    foreign = device.headers | {"origin": "http://elsewhere.example"}
    assert server.http("/api/me", {"type": "erase"}, foreign)[0] == 403
    assert server.http("/api/me/data", None, foreign)[0] == 403
    assert len(device.games) == 1


@pytest.fixture
def lost_phone(server):
    """Cleo has finished a game with Ann, and another is on. Return Ann, Cleo, Cleo's old device and her new one."""
    (_, old), (ann, cleo) = family(server, "Ann", "Cleo")
    play_a_game(ann, cleo)
    old.new_sheet()
    assert ann.ask("start", after=1) is None
    cleo.settle()
    return ann, cleo, old, Device(server)


def check_that_only_the_seat_moved(ann, cleo, old, new, arrived):
    hand = cleo.view["hand"]
    settle(ann, cleo, arrived)
    assert (arrived.table["you"], arrived.view["hand"], cleo.table["you"]) == (1, hand, None)
    assert [member["name"] for member in ann.table["members"]] == ["Ann", "Cleo"]
    for client in (ann, cleo, arrived):
        assert client.news == ["Cleo's seat has moved to another device."]
    assert ([room["kind"] for room in new.rooms], new.games) == (["table"], [])
    assert ([room["kind"] for room in old.rooms if not room["seat_moved"]], len(old.games)) == (["sheet"], 1)
    assert old.visit(ann.table_id, secret=cleo.secret).table["you"] is None
    assert new.visit(ann.table_id).table["you"] == 1


@pytest.mark.parametrize("watching_as", [None, "Cleo 2"])
def test_a_claim_gives_one_seat_even_to_a_device_that_joined_to_watch(lost_phone, watching_as):
    ann, _, _, new = lost_phone
    new.visit(ann.table_id, name=watching_as).socket.close()
    assert ann.ask("hand_back", member=1) is None
    claim = next(frame["claim"] for frame in ann.frames if frame["type"] == "claim")
    check_that_only_the_seat_moved(*lost_phone, new.visit(ann.table_id, claim=claim))


@pytest.mark.parametrize("watching_as", [None, "Cleo 2"])
def test_thats_me_gives_one_seat_once_the_host_agrees(lost_phone, watching_as):
    ann, cleo, _, new = lost_phone
    asker = new.visit(ann.table_id, name=watching_as)
    assert asker.ask("ask_for_seat", member=1) is None
    settle(ann, cleo)
    [ask] = ann.table["asks"]
    assert (ask["member"], asker.table["asks"], cleo.table["asks"]) == (1, [ask], [])
    assert asker.ask("answer_ask", ask=ask["id"], yes=True)["code"] in ("host_only", "not_joined")
    assert ann.ask("answer_ask", ask=ask["id"], yes=True) is None
    check_that_only_the_seat_moved(*lost_phone, asker)
    assert ann.ask("answer_ask", ask=ask["id"], yes=True)["code"] == "claim"


def test_thats_me_can_be_turned_down_and_is_not_for_a_bots_seat_or_a_player_in_the_game(lost_phone):
    ann, cleo, _, new = lost_phone
    asker = new.visit(ann.table_id)
    assert cleo.ask("ask_for_seat", member=0)["code"] == "claim"
    assert ann.ask("add_bot", level="steady") is None
    assert asker.ask("ask_for_seat", member=2)["code"] == "not_a_person"
    assert asker.ask("ask_for_seat", member=1) is None
    assert ann.ask("answer_ask", ask=asker.table["asks"][0]["id"], yes=False) is None
    asker.settle()
    assert (asker.table["you"], asker.table["asks"], asker.news) == (
        None,
        [],
        ["The host has not given you that seat."],
    )


def test_whoever_acts_for_an_absent_host_can_neither_approve_themselves_nor_delete(server):
    host = server.new_table()
    stranger = host.guest("Mal")
    host.socket.close()
    stranger.wait_for(lambda: stranger.table["absent_host"] == 0)
    assert stranger.ask("ask_for_seat", member=0) is None
    assert stranger.ask("answer_ask", ask=stranger.table["asks"][0]["id"], yes=True)["code"] == "host_only"
    assert stranger.ask("delete")["code"] == "host_only"


def test_a_keepers_link_gives_one_sheet_and_everyone_is_told(server):
    phone, tablet = Device(server), Device(server)
    phone.play_bots()
    keeper = phone.new_sheet()
    board = keeper.watcher()
    assert (board.ask("key")["code"], keeper.ask("key")) == ("host_only", None)
    key = next(frame["key"] for frame in keeper.frames if frame["type"] == "key")
    assert tablet.read(keeper.table_id, key).change("round") is None
    assert tablet.read(keeper.table_id, key).sheet["keeper"]
    settle(keeper, board)
    assert keeper.news == board.news == ["Another device can now keep this score too."]
    assert ([room["kind"] for room in tablet.rooms], tablet.games) == (["sheet"], [])
    assert not Reader(server, phone.new_sheet().table_id, key).sheet["keeper"]


def test_a_command_lets_a_lone_host_and_a_keeper_back_in_while_the_server_runs(still, command):
    lost = Device(still)
    table = lost.new_table("Zoë Q", bots=["steady"], start=True)
    sheet = lost.new_sheet({"players": ["Al", "Zoë Q"]})
    found = command("recover", " zoe\u0308  q", "--data", still.folder)
    (_, _, sheet_key), (_, table_id, key) = re.findall(rf"{still.url}/([ts])/(\w+)#key=(\w+)", found.out)
    new = Device(still)
    assert (table_id, new.visit(table_id, secret=key).view["hand"]) == (table.table_id, table.view["hand"])
    assert new.read(sheet.table_id, sheet_key).sheet["keeper"]
    assert new.visit(table_id).table["you"] == 0
    table.settle()
    assert (table.table["you"], table.news) == (None, ["Zoë Q's seat has moved to another device."])
    assert Device(still).visit(table_id, secret=key).table["you"] is None
    assert command("recover", f"{still.url}/t/{table_id.upper()}", "--data", still.folder).out.count("#key=") == 1
    nobody = command("recover", "Nobody at all", "--data", still.folder)
    assert (nobody.status, "matches" in nobody.err) == (2, True)


def test_a_second_secret_in_one_browser_has_a_seat_of_its_own_which_counts_for_nobody(server):
    device, ben = Device(server), server.new_table("Ben", rules={"lives": 1, "lap_limit": 2})
    ann = device.visit(ben.table_id, name="Ann")
    guest = device.visit(ben.table_id, secret=ben.secret)
    assert (guest.table["you"], guest.table["by_cookie"]) == (0, False)
    play_a_game(guest, ann)
    again = device.visit(ben.table_id)
    assert (again.table["you"], again.table["by_cookie"], [game["seat"] for game in device.games]) == (1, True, [1])
