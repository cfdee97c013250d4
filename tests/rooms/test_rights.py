"""Nobody gets, keeps or destroys what is another person's, whatever everyone does and in whatever order."""

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from harness.rights import MORE, Rights
from thirtyone.evening.evening import Evening
from thirtyone.players import league
from thirtyone.protocol.identity import Tokens, hashed
from thirtyone.rooms import erasure, permissions, room, table_room
from thirtyone.rooms import handovers as room_handovers
from thirtyone.rooms.evening_room import EveningRoom
from thirtyone.rooms.host_watch import HostWatch
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.service import Caller
from thirtyone.standalone import guests, program
from thirtyone.storage import devices, erasing, grants, leagues, listing, names, players
from thirtyone.table import handovers
from thirtyone.table.table import Table


def search(examples, phases=(Phase.generate, Phase.shrink)):
    options = {"derandomize": True, "database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
    run_state_machine_as_test(
        Rights,
        settings=settings(
            max_examples=examples, stateful_step_count=40, phases=phases, report_multiple_bugs=False, **options
        ),
    )


@pytest.mark.parametrize("examples", [15, pytest.param(160, marks=pytest.mark.slow)])
def test_in_any_order(examples):
    search(examples)


def any_deputy_may_give_any_seat(patch):
    for module in permissions, room_handovers:
        patch.setattr(module, "may_vouch", lambda *_: True)


def a_seat_from_a_deputy_may_delete(patch):
    patch.setattr(permissions, "on_probation", lambda *_: False)


def secrets_outlive_their_device(patch):
    revoke = devices.revoke

    def revoke_cookies(db, player, keep=None):
        secrets = db.execute("SELECT * FROM devices WHERE room != ''").fetchall()
        revoked = revoke(db, player, keep)
        db.executemany("INSERT OR IGNORE INTO devices VALUES (?, ?, ?, ?)", secrets)
        return revoked

    patch.setattr(devices, "revoke", revoke_cookies)


def links_outlive_a_sign_out(patch):
    patch.setattr(grants, "revoke", lambda db, player: db.execute("DELETE FROM grants WHERE issuer = ?", (player,)))


def a_keepers_link_outlives_its_use(patch):
    patch.setattr(grants, "use", lambda *_: None)


def an_erasure_guesses_at_names(patch):
    begin = erasing.begin

    def take_every_name(db, erasure):
        offered = erasing.unowned_names(db, erasure.player).values()
        return begin(db, erasure._replace(names=frozenset(name_id for each in offered for name_id in each)))

    patch.setattr(erasing, "begin", take_every_name)


def an_erasure_misses_a_name(patch):
    patch.setattr(names, "forget_unused", lambda *_: None)


def adding_a_device_removes_those_who_share_it(patch):
    def merge(table, old, new, now):
        twin = table.member_of(old)
        return handovers.merge_players(table.remove(twin.id) if twin and table.member_of(new) else table, old, new, now)

    patch.setattr(table_room, "merge_players", merge)


def the_league_goes_by_names(patch):
    patch.setattr(leagues, "Participant", lambda member, name, *_: league.Participant(member, name, player=name))


def a_game_that_was_left_counts(patch):
    remove = Table.remove

    def remove_and_count(table, member, here=()):
        table = remove(table, member, here)
        for each in table.roster.members:
            table = table.with_member(each.id, absent=False)
        return table

    patch.setattr(Table, "remove", remove_and_count)


def opening_a_link_uses_it(patch):
    read = table_room.Room.receive
    patch.setattr(
        table_room.Room, "receive", lambda room, guest, data: read(room, guest, data.replace("preview", "ignored"))
    )


def a_deputy_runs_a_slow_game(patch):
    patch.setattr(Table, "is_slow", False)


def a_deputy_counts_as_the_host(patch):
    def authorize(player, value, request, acting_host, now):
        value = value.with_roster(host=acting_host) if isinstance(value, Table) else value
        permissions.authorize(player, value, request, acting_host, now)

    patch.setattr(room, "authorize", authorize)


def an_erasure_misses_a_title(patch):
    patch.setattr(erasure, "look_of", lambda name: f"<{name}>")


def anyone_may_organise(patch):
    def authorize(player, value, *rest):
        permissions.authorize(value.keepers[0] if isinstance(value, Evening) else player, value, *rest)

    patch.setattr(room, "authorize", authorize)


def a_tables_keeper_may_do_anything(patch):
    patch.setattr(permissions, "_only_keeps_score", lambda *_: True)


def a_tables_link_outlives_the_next_draw(patch):
    patch.setattr(grants, "revoke_room", lambda *_: None)


def a_projector_is_its_organiser(patch):
    visit = RoomRegistry.visit

    def visit_as_player(rooms, kind, link, guest, hello, cookie):
        guest.tokens = Tokens(cookie and hashed(cookie), hashed(hello.secret))
        return visit(rooms, kind, link, guest, hello, cookie)

    patch.setattr(RoomRegistry, "visit", visit_as_player)


def a_new_device_loses_the_tournament(patch):
    patch.setattr(EveningRoom, "_merged", lambda self, *_: self.value)


def an_erasure_takes_a_shared_tournament(patch):
    erase = erasure._erase_from
    patch.setattr(
        erasure, "_erase_from", lambda who, at: at.delete() if isinstance(at, EveningRoom) else erase(who, at)
    )


def an_erasure_leaves_a_tournaments_sheets(patch):
    patch.setattr(EveningRoom, "delete", room.Room.delete)


def a_guest_names_their_room(patch):
    patch.setattr(guests, "replace", lambda request, **_: request)


def a_guest_may_make_any_call(patch):
    patch.setattr(guests, "GuestRequest", program.Request)


def a_guest_has_the_hosts_cookie(patch):
    patch.setattr(program, "Caller", lambda _, language: Caller(program.COOKIE, language))


def a_phone_has_deputies(patch):
    patch.setattr(table_room, "HostWatch", lambda host, _, missed: HostWatch(host, missed.__self__._scheduler, missed))


def a_personal_link_ends_a_game(patch):
    patch.setattr(listing, "twin_in_play", lambda *_: None)


def a_freed_device_keeps_its_secrets(patch):
    delete = "DELETE FROM devices WHERE token = ?"
    patch.setattr(players, "_forget_device", lambda db, cookie, except_for=None: db.execute(delete, (cookie,)))


# Each fault has the shortest story that shows it. Devices are numbered, and so are rooms: a table, a sheet,
# a tournament and its sheets. The last device is a phone's guest.
PLAYED = [("a_family_and_its_sheet", 1, True, False)]
SHARED_SHEET = [*PLAYED, ("make_link", 0, 1, 0), ("open_link", 1, 0, True)]
# The second device is the deputy in a slow game, or keeps the score at a tournament's second table.
SLOW, EVENING, TWO_ORGANISERS, PHONE = ([(*PLAYED[0], more)] for more in MORE[1:])
FAULTS = {
    any_deputy_may_give_any_seat: [*PLAYED, ("join", 2, 0, None), ("all_but_one_go_away", 2), ("make_link", 2, 0, 0)],
    a_seat_from_a_deputy_may_delete: [
        *PLAYED,
        *[("all_but_one_go_away", 1), ("make_link", 1, 0, 0), ("open_link", 2, 0, True), ("delete", 2, 0)],
        *[("take_back", 0, 0, 0), ("delete", 0, 0)],
    ],
    secrets_outlive_their_device: [*PLAYED, ("add_device", 2, 0), ("sign_out", 2)],
    links_outlive_a_sign_out: [*PLAYED, ("make_recovery_link", 0), ("add_device", 2, 0), ("sign_out", 2)],
    a_keepers_link_outlives_its_use: [*SHARED_SHEET, ("add_device", 2, 1), ("erase", 2)],
    an_erasure_guesses_at_names: [*SHARED_SHEET, ("erase", 0)],
    an_erasure_misses_a_name: [*SHARED_SHEET, ("erase", 1)],
    adding_a_device_removes_those_who_share_it: [*PLAYED, ("share_device", 1, 0), ("add_device", 1, 0)],
    the_league_goes_by_names: [*PLAYED, ("leave_or_remove", 1, 0, None), ("join", 2, 0, 0)],
    a_game_that_was_left_counts: [*PLAYED, ("start", 0), ("leave_or_remove", 1, 0, None), ("finish", 0)],
    opening_a_link_uses_it: [*PLAYED, ("make_link", 0, 0, 1), ("open_link", 2, 0, False)],
    a_deputy_runs_a_slow_game: [*SLOW, ("let_a_bot_stand_in", 1, 0, 0), ("set_timer", 1, 0, 0)],
    a_deputy_counts_as_the_host: [*SLOW, ("name_table", 1, 0)],
    an_erasure_misses_a_title: [*SLOW, ("erase", 0)],
    anyone_may_organise: [*EVENING, ("name_evening", 1)],
    a_tables_keeper_may_do_anything: [*EVENING, ("keep_a_tables_score", 0, 0)],
    a_tables_link_outlives_the_next_draw: [*EVENING, ("draw_again", 0)],
    a_projector_is_its_organiser: [*EVENING, ("use_the_projector", 0, "sheets")],
    a_new_device_loses_the_tournament: [*EVENING, ("add_device", 0, 2), ("sign_out", 2)],
    an_erasure_takes_a_shared_tournament: [*TWO_ORGANISERS, ("erase", 2)],
    an_erasure_leaves_a_tournaments_sheets: [*EVENING, ("erase", 0)],
    a_freed_device_keeps_its_secrets: [*PLAYED, ("add_device", 2, 0), ("free_device", 0), ("free_device", 2)],
    a_personal_link_ends_a_game: [*PLAYED, ("start", 0), ("add_device", 1, 0)],
    a_phone_has_deputies: [*PHONE, ("the_last_one_there_takes_charge", -1, 0)],
    a_guest_names_their_room: [*PLAYED, ("call_by_phone", 1, 0)],
    a_guest_may_make_any_call: [*PLAYED, ("call_by_phone", 0, 0)],
    a_guest_has_the_hosts_cookie: [*PLAYED, ("visit", -1, 0)],
}


def tell(story):
    machine = Rights()
    try:
        for step, *arguments in story:
            getattr(machine, step)(*arguments)
            machine.all_is_well()
    finally:
        machine.teardown()


def test_the_tables_links_still_work_after_their_organiser_has_linked_a_device():
    tell([*EVENING, ("add_device", 0, 2), ("open_link", 3, 1, True)])


@pytest.mark.parametrize("fault", FAULTS)
def test_the_model_catches_each_fault(fault, monkeypatch):
    tell(FAULTS[fault])
    fault(monkeypatch)
    with pytest.raises(AssertionError):
        tell(FAULTS[fault])
