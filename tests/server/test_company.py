"""Reactions, a device that is passed round, absent people, and what the table is told."""

import random

import pytest

from harness.checks import cards_in
from harness.clients import SHORT, Client, in_turn, play_to_the_end, settle, two_playing
from harness.devices import Device, family, play_a_game


def reactions(client):
    return [(each["member"], each["text"]) for frame in client.frames for each in frame.get("reactions", ())]


def test_a_reaction_is_said_in_each_readers_language_and_only_to_members(still):
    ann = still.new_table()
    ben, stranger = ann.guest("Ben", lang="de"), ann.guest()
    assert ann.ask("react", reaction="nice") is None
    settle(ben, stranger)
    assert [reactions(each) for each in (ann, ben, stranger)] == [[(0, "Nice one")], [(0, "Gut gemacht")], []]
    assert stranger.ask("react", reaction="nice")["code"] == "not_joined"
    assert ann.ask("react", reaction="<b>anything</b>")["code"] == "bad_message"


def test_a_second_tab_gives_no_more_reactions(still):
    ann = still.new_table()
    ben = ann.guest("Ben")
    assert [ann.ask("react", reaction="smile") for _ in range(3)] == [None] * 3
    assert ann.guest(secret=ann.secret).ask("react", reaction="smile")["code"] == "too_soon"
    assert ben.ask("react", reaction="smile") is None


def test_a_portrait_is_ones_own_to_choose(still):
    ann = still.new_table(face="owl")
    ben = ann.guest()
    assert ben.ask("join", name="Ben", face="fox") is None
    assert ann.ask("face", member=1, face="pig")["code"] == "host_only"
    assert ann.ask("face", member=0, face="<svg>")["code"] == "bad_message"
    assert [member["face"] for member in ann.table["members"]] == ["owl", "fox"]


@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_a_device_that_is_passed_round_gets_only_a_hand_that_has_been_asked_for(server, preset):
    device, rng = Device(server), random.Random(1)
    ann = device.new_table(rules={"preset": preset, "lives": 2, "lap_limit": 3, "opening": "none"})
    assert ann.ask("add_person", name="Mia") is None
    ben, hand_overs = ann.guest("Ben"), 0
    assert ann.ask("start", after=0) is None
    while settle(ann, ben) or (view := ann.view)["winner"] is None:
        if ben.to_move:
            assert ann.ask("look", seat=2) is None and ann.view["seat"] is None
            assert ben.move(rng.choice(ben.view["legal_moves"])) is None
            continue
        assert [room["my_turn"] for room in device.rooms] == [True]
        if not {0, 1} & set(view["out"]):
            hand_overs += 1
            public = cards_in([view[part] for part in ("widow", "discards", "known", "events", "results")])
            assert (view["seat"], view["hand"], view["legal_moves"]) == (None, [], []) and cards_in(view) <= public
        assert ann.ask("look", seat=view["turn"]) is None
        assert (ann.view["seat"], len(ann.view["hand"])) == (view["turn"], 3)
        assert ann.move(rng.choice(ann.view["legal_moves"])) is None
        if ann.view["picked"]:
            assert ann.move(rng.choice(ann.view["legal_moves"])) is None
    assert hand_overs > 2
    assert not [event for frame in ann.frames for event in frame.get("events", ()) if "You" in event["text"]]
    assert [game["seat"] for game in device.games] == [0]


def sharing(server, **options):
    ann = server.new_table(**options)
    assert ann.ask("add_person", name="Mia") is ann.ask("start", after=0) is None
    return ann


def test_a_widow_taken_unseen_shows_until_it_is_hidden(still):
    ann = sharing(still, rules={"preset": "widow"})
    seat = ann.view["turn"]
    assert ann.ask("look", seat=seat) is ann.move("swap all") is None
    assert (ann.view["seat"], ann.view["turn"], len(ann.view["hand"])) == (seat, 1 - seat, 3)
    assert ann.ask("look") is None and ann.view["hand"] == []


def test_removing_the_other_player_turns_up_no_hand(still):
    ann = sharing(still)
    assert ann.ask("look", seat=1) is ann.ask("remove", member=1) is None
    assert (ann.view["hand"], ann.view["shared"]) == ([], [0])


def test_the_timer_allows_for_the_hand_over_and_a_reaction_is_from_whoever_is_named(still):
    ann = sharing(still, settings={"timer": 15})
    assert ann.view["seconds_left"] > 2000  # This server's 30 seconds take 3,000.
    assert ann.ask("react", reaction="oops", member=1) is None and reactions(ann) == [(1, "Oops")]
    assert ann.guest("Ben").ask("react", reaction="oops", member=1)["code"] == "host_only"


def test_a_hand_is_covered_when_the_timer_ends_its_turn(server):
    ann = sharing(server, rules={"lives": 20})
    position = ann.view["position"]
    assert ann.ask("look", seat=ann.view["turn"]) is None and ann.view["hand"]
    assert ann.ask("settings", settings={"timer": 120}) is None
    ann.wait_for(lambda: ann.view["position"] > position)
    assert not [each for each in ann.frames if each.get("position", 0) > position and each["hand"]]


def test_a_hand_that_was_shown_out_of_turn_is_covered_when_another_on_the_device_is_due(still):
    ann = still.new_table()
    ben = ann.guest("Ben")
    assert ann.ask("add_person", name="Mia") is ann.ask("start", after=0) is None
    while settle(ben) or not ben.to_move:
        ann.ask("look", seat=ann.view["turn"])
        assert ann.move("take", discard=ann.view["hand"][0]) is None
    assert ann.ask("look", seat=0) is None and ann.view["hand"]
    assert ben.move("take", discard=ben.view["hand"][0]) is None
    ann.settle()
    assert (ann.view["turn"], ann.view["hand"]) == (2, [])


def test_the_owners_hand_stays_down_when_the_last_sharer_gets_a_phone(still):
    ann = sharing(still)
    assert ann.guest(claim=ann.claim_for(1)).view["hand"]
    ann.connect()
    assert not [frame for frame in ann.frames if frame.get("hand")]
    assert ann.ask("look", seat=0) is None and ann.view["hand"]


def test_a_reload_ends_only_the_stand_ins_that_were_set_while_a_shared_device_was_away(still):
    ann = still.new_table()
    ben = ann.guest("Ben")
    assert ben.ask("add_person", name="Mia") is ben.ask("stand_in", member=2, on=True) is None
    ann.settle()
    ben.socket.close()
    ann.wait_for(lambda: not ann.member("Ben")["here"])
    assert ann.ask("stand_in", member=1, on=True) is None
    ben.connect()
    assert [member["stand_in"] for member in ben.table["members"]] == [False, False, True]


def test_a_reload_hides_the_hand_again(still):
    ann = sharing(still)
    assert ann.ask("look", seat=ann.view["turn"]) is None and ann.view["hand"]
    assert ann.guest(secret=ann.secret).view["hand"] == []


def test_those_who_share_a_device_go_with_it_or_get_one_of_their_own(still):
    ann = still.new_table()
    ben = ann.guest("Ben")
    assert ben.ask("add_person", name="Mia") is ben.ask("add_person", name="Max") is None
    assert ann.ask("hand_back", member=2) is None
    claim = next(frame["claim"] for frame in ann.frames if frame["type"] == "claim")
    assert ann.member("Mia")["has_claim"] and ann.guest(claim=claim.upper()).table["you"] == 2
    assert ben.ask("remove", member=2)["code"] == "host_only"
    assert ben.ask("leave") is None
    ann.settle()
    assert [(each["name"], each["has_claim"]) for each in ann.table["members"]] == [("Ann", False), ("Mia", False)]


def test_someone_away_sits_out_with_their_wins_and_is_seated_on_return(server):
    _, clients = family(server, "Ann", "Ben", "Cy")
    ann, seeds = clients[0], iter(range(99))
    while (name := play_a_game(*clients, seed=next(seeds))) == "Ann":
        pass
    away = next(each for each in clients if each.table["you"] == ann.member(name)["id"])
    away.socket.close()
    ann.wait_for(lambda: not ann.member(name)["here"])
    before = ann.table["result"]
    assert ann.ask("start", after=ann.table["game"], without=[away.table["you"]]) is None
    assert (len(ann.table["seats"]), ann.member(name)["seated"], ann.member(name)["wins"]) == (2, False, 1)
    away.connect()
    assert away.member(name)["seated"] and away.table["result"] == before
    assert before["members"][before["places"].index(1)] == away.table["you"]


def test_a_start_without_enough_people_sits_nobody_out(still):
    ann = still.new_table()
    ben = ann.guest("Ben")
    assert ann.ask("start", after=0, without=[1])["code"] == "too_few" and ann.member("Ben")["seated"]
    assert ben.ask("sit", seated=False, member=0)["code"] == "host_only"
    assert ann.ask("sit", seated=False, member=1) is None and not ann.member("Ben")["seated"]


def test_wins_go_to_whoever_joins_again_under_the_name(server):
    _, (ann, ben) = family(server, "Ann", "Ben")
    name = play_a_game(ann, ben)
    winner = ann if name == "Ann" else ben
    assert winner.ask("leave") is winner.ask("join", name=name) is None
    assert [each["wins"] for each in winner.table["members"] if each["name"] == name] == [0, 1]


def test_guests_learn_who_will_act_for_the_host_and_then_that_they_do(still, server):
    ann = still.new_table()
    ben = ann.guest("Ben")
    ann.socket.close()
    ben.wait_for(lambda: ben.table["deputy"] == 1)
    assert (ben.table["host"], ben.news) == (0, [])

    ann = server.new_table()
    ben = ann.guest("Ben")
    ann.socket.close()
    ben.wait_for(lambda: ben.table["host"] == 1)
    ann.connect()
    assert ann.ask("leave") is None
    ben.settle()
    assert ben.news == ["Ben acts as host while Ann is away.", "Ann is back as host.", "Ben is now the host."]


def test_a_move_by_the_timer_says_so_and_stays_marked(server):
    clients = two_playing(server, rules={"lives": 20})
    ann, (late, other) = clients[0], in_turn(*clients)
    name, seat, first = late.view["players"][late.view["seat"]], late.view["seat"], late.view["events_from"]
    first += len(late.view["events"])
    assert ann.ask("settings", settings={"timer": 120}) is None
    for client in clients:
        client.wait_for(lambda client=client: client.news[1:])
    assert late.news[:2] == ["Ann has changed the turn timer.", "Your time ran out, so a bot played your turn."]
    assert other.news[1] == f"Time ran out, so a bot played {name}'s turn."
    again = Client(server, ann.table_id, ann.secret)
    whole = next(frame for frame in again.frames if frame["type"] == "view")
    assert again.table["timed_out"][0] == first and whole["events"][first]["seat"] == seat


def test_a_removed_guest_and_a_tenth_player_are_told(still):
    ann = still.new_table(bots=["steady"] * 8)
    ben = ann.guest("Ben")
    assert ann.ask("remove", member=ben.table["you"]) is None
    ben.settle()
    assert ben.news == ["All 9 seats are taken, so you are watching.", "Ann has removed you from the table."]
    assert ann.news == []


def test_the_chosen_game_stays_whatever_its_house_rules_come_to(still):
    like_schwimmen = {"deck": 32, "best_suit": True, "three_of_a_kind": 30.5, "knock_penalty": 1, "three_aces": True}
    ann = still.new_table(rules={"preset": "widow", **like_schwimmen})
    assert (ann.table["rules"]["preset"], ann.table["rules"]["title"]) == ("widow", "Widow with house rules")
    assert ann.ask("rules", rules=ann.table["rules"]["options"]) is None
    assert ann.table["rules"]["preset"] == "schwimmen"


def test_a_lesson_that_waits_moves_no_bot_until_the_page_is_read(server):
    ann = server.new_table(lesson="widow")
    assert ann.move("pass") is None
    other = server.new_table(rules=SHORT, bots=["steady"], start=True)
    play_to_the_end([other], random.Random(1))
    assert ann.ask("go_on", position=2) is None
    assert (ann.view["position"], ann.view["guide"]["waits"], len(ann.view["guide"]["earlier"])) == (3, True, 5)
    assert ann.ask("go_on", position=3) is None
    ann.wait_for(lambda: ann.to_move)
    assert ann.view["position"] == 5


def test_a_personal_link_leaves_no_seat_that_nobody_can_open(still):
    (_, phone), (ann, _) = family(still, "Ann", "Max")
    new = Device(still)
    new.visit(ann.table_id, name="Max 2")
    assert new.ask("use_link", key=phone.ask("link")["key"], confirm=True)["mine"]
    ann.settle()
    assert [member["name"] for member in ann.table["members"]] == ["Ann", "Max"]
    assert (new.visit(ann.table_id).table["you"], new.ask("rooms")["name"]) == (1, "Max")
