"""Applies the requests that change a table's roster. `rooms.permissions` has already allowed them."""

from collections.abc import Container

from thirtyone.engine.errors import unknown
from thirtyone.engine.rules import Rules
from thirtyone.language import tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.calls import NewTable
from thirtyone.protocol.names import clean_name
from thirtyone.protocol.wire import Refused
from thirtyone.table import handovers
from thirtyone.table.lessons import begin_lesson, end_lesson, go_on, remember_tips
from thirtyone.table.table import BROWSER, Table
from thirtyone.table.timing import is_paused
from thirtyone.words.characters import PROFILES
from thirtyone.words.levels import LEVELS
from thirtyone.words.refusals import NOTHING_IN_SEASON


def new_table(request: NewTable, seed: int | None = None) -> Table:
    table = Table.new(BROWSER, Rules(), seed).with_rules(request.rules).with_roster(settings=request.settings)
    table = table.add_person(request.name, face=request.face)
    if request.lesson:
        return begin_lesson(table, request.lesson)
    for level in request.bots:
        table = add_bot(table, level)
    return table.start() if request.start else table


def welcome_back(table: Table, member_id: int) -> Table:
    """End a pause and the stand-ins of a device that is back, and seat its people if a game began without them."""
    if is_paused(table):
        table = table.with_roster(missed=())
    for each in table.on_device_of(member_id):
        if each.stand_in and not each.stepped_out:
            table = table.with_member(each.id, stand_in=False)
        if each.sat_out:
            table = table.sit(each.id, table.has_a_free_seat)
    return table


def add_bot(table: Table, level: str) -> Table:
    if level in PROFILES:
        return table.add_character(level)
    if level not in LEVELS:
        raise Refused("bad_message", unknown("level", level, [*LEVELS, *PROFILES]))
    return table.add_bot(level)


def can_skip(table: Table) -> bool:
    """Return whether there is a game to play out. Raise `Refused` while people are still in it."""
    if not table.in_play:
        return False
    if table.people_still_in:
        raise Refused("in_play", tr("People are still playing this game"))
    return True


def _start(table: Table, without: Container[int], here: Container[int | None]) -> Table:
    for member in table.seated:
        if member.id in without:
            table = table.with_member(member.id, seated=False, sat_out=True)
    return remember_tips(table).start(
        away={each.id for each in table.seated if each.holder not in here and not each.bot}
    )


def arrange(table: Table, request: ask.Arrangement, sender: int, here: Container[int | None], now: float) -> Table:
    match request:
        case ask.Sit(seated, member_id):
            member = table.person(sender if member_id is None else member_id)
            for_now = not seated and member.holder != sender and sender != table.roster.host
            return table.sit(member.id, seated).with_member(member.id, sat_out=for_now)
        case ask.Leave():
            return handovers.give_up(table, sender, here, now)
        case ask.Remove(member_id) if table.member(member_id).holder == sender:
            return handovers.give_up(table, member_id, here, now)
        case ask.Remove(member_id):
            return handovers.expel(table, member_id, now)
        case ask.Lend(on):
            return table.with_member(sender, lent=on)
        case ask.AddPerson(name):
            return table.add_person(name, device_of=sender, lent=True)
        case ask.SetFace(member_id, face):
            return table.with_member(member_id, face=face)
        case ask.EndLesson():
            return end_lesson(table, sender)
        case ask.GoOn(position):
            return go_on(table, sender, position)
        case ask.StandIn(member_id, on):
            holder = table.person(member_id).holder
            stepped_out = on and holder in here and len(table.on_device_of(holder)) > 1
            return table.with_member(member_id, stand_in=on, stepped_out=stepped_out)
        case ask.Start(after, without):
            return _start(table, without, here) if after == table.roster.game_number else table
        case ask.AddBot(level):
            return add_bot(table, level)
        case ask.SetRules(rules):
            if table.in_play:
                raise Refused("in_play", tr("The rules cannot change during a game"))
            return table.with_rules(rules)
        case ask.SetSettings(settings):
            return table.with_roster(settings=settings)
        case ask.SetTitle(title):
            return table.with_roster(title=clean_name(title) if title.strip() else None)
        case ask.NewSeason(after):
            if after == table.roster.season and not table.roster.season_begun:
                raise Refused("illegal", NOTHING_IN_SEASON)
            return table.next_season() if after == table.roster.season else table
