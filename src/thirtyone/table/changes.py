"""Decides who may change a table, and what each request other than a move does to it."""

from collections.abc import Container

from thirtyone.bots.builtin import LEVELS
from thirtyone.engine.errors import unknown
from thirtyone.engine.rules import Rules
from thirtyone.language import tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.http import NewTable
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.wire import Refused
from thirtyone.table.lessons import begin_lesson, end_lesson, go_on, remember_tips
from thirtyone.table.roster import Member
from thirtyone.table.table import BROWSER, Table
from thirtyone.words.refusals import NOTHING_IN_SEASON


def new_table(wish: NewTable, seed: int | None = None) -> Table:
    """Make a table for the browser, with whoever asked for it as its host."""
    table = Table.new(BROWSER, Rules(), seed).with_rules(wish.rules).with_roster(settings=wish.settings)
    table = table.add_person(wish.name, hashed(wish.secret), face=wish.face)
    if wish.lesson:
        return begin_lesson(table, wish.lesson, wish.lesson_waits)
    for level in wish.bots:
        table = add_bot(table, level)
    return table.start() if wish.start else table


def member_with_secret(table: Table, secret_hash: str | None) -> Member | None:
    return next((member for member in table.present if secret_hash and member.secret == secret_hash), None)


def next_host(table: Table, here: Container[int | None]) -> int | None:
    """Choose, of the people who are here, the player who joined first, or failing that, the watcher."""
    return next((member.id for member in (*table.seated, *table.present) if member.id in here), table.roster.host)


def claimed(table: Table, claim: str | None) -> Member | None:
    """Find whose claim this is. It may have been put into capitals on its way, and older claims have both cases."""
    hashes = (hashed(claim), hashed(claim.lower())) if claim else ()
    return next((member for member in table.present if member.claim in hashes), None)


def greet(table: Table, secret: str | None, claim: str | None) -> Table:
    """Honour a claim. A player who returns is rid of their stand-in, and seated again. The secret is hashed."""
    member = member_with_secret(table, secret)
    if secret and (wanted := claimed(table, claim)):
        return hand_over(table, wanted.id, secret)
    if claim and member is None:
        raise Refused("claim", tr("That link has been used or replaced: ask the host for a new one"))
    for each in table.on_device_of(member.id) if member else ():
        if each.stand_in:
            table = table.with_member(each.id, stand_in=False)
        if each.sat_out:
            table = table.sit(each.id, table.has_a_free_seat)
    return table


def hand_over(table: Table, member_id: int, secret: str) -> Table:
    """Give a seat to a secret. If that had joined under another name to watch, that member goes."""
    former = member_with_secret(table, secret)
    table = table.with_member(member_id, secret=secret, claim=None, stand_in=False, lent=False, device_of=None)
    if former is None or former.id == member_id:
        return table
    need_no_seat_in_play(table, former)
    return table.remove(former.id).with_roster(host=member_id if former.id == table.roster.host else table.roster.host)


def need_no_seat_in_play(table: Table, member: Member) -> None:
    if table.in_play and any(each.id in table.roster.seats for each in table.on_device_of(member.id)):
        raise Refused("claim", tr("This device already plays {name}'s seat in this game", name=member.name))


def add_bot(table: Table, level: str) -> Table:
    if level not in LEVELS:
        raise Refused("bad_message", unknown("level", level, LEVELS))
    return table.add_bot(level)


def need_host(member_id: int, host: int | None) -> None:
    if member_id != host:
        raise Refused("host_only", tr("Only the host can do that"))


def person(table: Table, member_id: int) -> Member:
    member = table.member(member_id)
    if member.bot or member.gone:
        raise Refused("not_a_person", tr("A bot plays {name}'s seat", name=member.name))
    return member


def own_member(table: Table, sender: int, member_id: int | None) -> int:
    """Give the sender, or the member that they name if that one is on their device."""
    if member_id is not None and all(each.id != member_id for each in table.on_device_of(sender)):
        raise Refused("host_only", "A member can do that only for those on their own device")
    return sender if member_id is None else member_id


def may_skip(table: Table, sender: int, host: int | None) -> bool:
    """Say whether there is a game to play out, and refuse while people are still in it."""
    if table.game is None or not table.in_play:
        return False
    members = [table.member(table.roster.seats[seat]) for seat in table.game.view(None).playing]
    if not all(member.bot or member.gone for member in members):
        raise Refused("in_play", tr("People are still playing this game"))
    if table.seat_of(sender) is None:
        need_host(sender, host)
    return True


def start(table: Table, without: Container[int]) -> Table:
    for member in table.seated:
        if member.id in without:
            table = table.with_member(member.id, seated=False, sat_out=True)
    return remember_tips(table).start()


def arrange(table: Table, request: ask.Arrangement, sender: int, host: int | None) -> Table:
    own = {member.id for member in table.on_device_of(sender)}
    match request:
        case ask.Sit(seated, member):
            if member is not None and member not in own:
                need_host(sender, host)
            return table.sit(person(table, sender if member is None else member).id, seated)
        case ask.Leave():
            return table.remove(sender)
        case ask.Lend(on):
            return table.with_member(sender, lent=on)
        case ask.AddPerson(name):
            return table.add_person(name, device_of=sender, lent=True)
        case ask.SetFace(member, face):
            return table.with_member(own_member(table, sender, member), face=face)
        case ask.EndLesson():
            return end_lesson(table, sender)
        case ask.GoOn(position):
            return go_on(table, sender, position)
        case ask.StandIn(member, on) if member in own:
            return table.with_member(member, stand_in=on)
        case ask.Remove(member) if member in own:
            return table.remove(member)
    need_host(sender, host)
    match request:
        case ask.Start(after, without):
            return start(table, without) if after == table.roster.game_number else table
        case ask.AddBot(level):
            return add_bot(table, level)
        case ask.Remove(member):
            return table.remove(member)
        case ask.StandIn(member, on):
            return table.with_member(person(table, member).id, stand_in=on)
        case ask.SetRules(rules):
            if table.in_play:
                raise Refused("in_play", tr("The rules cannot change during a game"))
            return table.with_rules(rules)
        case ask.SetSettings(settings):
            return table.with_roster(settings=settings)
        case ask.NewSeason(after):
            if after == table.roster.season and not table.roster.season_begun:
                raise Refused("illegal", NOTHING_IN_SEASON)
            return table.next_season() if after == table.roster.season else table
