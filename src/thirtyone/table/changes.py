"""Decides who may change a table, and what each request other than a move does to it."""

from collections.abc import Container

from thirtyone.bots.builtin import LEVELS
from thirtyone.engine.errors import unknown
from thirtyone.engine.rules import Rules
from thirtyone.language import tr
from thirtyone.protocol import table as ask
from thirtyone.protocol.common import Hello
from thirtyone.protocol.http import NewTable
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.wire import Refused
from thirtyone.table.lessons import begin_lesson, end_lesson, remember_tips
from thirtyone.table.roster import Member
from thirtyone.table.table import BROWSER, Table


def new_table(wish: NewTable, seed: int | None = None) -> Table:
    """Make a table for the browser, with whoever asked for it as its host."""
    table = Table.new(BROWSER, Rules.from_dict(wish.rules), seed).with_roster(settings=wish.settings)
    table = table.add_person(wish.name, hashed(wish.secret))
    if wish.lesson:
        return begin_lesson(table, wish.lesson)
    for level in wish.bots:
        table = add_bot(table, level)
    return table.start() if wish.start else table


def member_with_secret(table: Table, secret_hash: str | None) -> Member | None:
    return next((member for member in table.present if secret_hash and member.secret == secret_hash), None)


def next_host(table: Table, here: Container[int | None]) -> int | None:
    """Choose, of the people who are here, the player who joined first, or failing that, the watcher."""
    return next((member.id for member in (*table.seated, *table.present) if member.id in here), table.roster.host)


def greet(table: Table, hello: Hello) -> Table:
    """Honour a claim, and send a returning player's stand-in away."""
    secret = hashed(hello.secret)
    member = member_with_secret(table, secret)
    if hello.claim is not None:
        claimed = next((each for each in table.present if each.claim == hashed(hello.claim)), None)
        if claimed is not None:
            if member is not None and member.id != claimed.id:
                raise Refused(
                    "claim", tr("This device already has {name}'s seat: open that link on another", name=member.name)
                )
            return table.with_member(claimed.id, secret=secret, claim=None, stand_in=False)
        if member is None:
            raise Refused("claim", tr("That link has been used or replaced: ask the host for a new one"))
    return table.with_member(member.id, stand_in=False) if member and member.stand_in else table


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


def arrange(table: Table, request: ask.Arrangement, sender: int, host: int | None) -> Table:
    match request:
        case ask.Sit(seated):
            return table.sit(sender, seated)
        case ask.Leave():
            return table.remove(sender)
        case ask.EndLesson():
            return end_lesson(table, sender)
        case ask.StandIn(member, on) if member == sender:
            return table.with_member(sender, stand_in=on)
    need_host(sender, host)
    match request:
        case ask.Start(after):
            return remember_tips(table).start() if after == table.roster.game_number else table
        case ask.AddBot(level):
            return add_bot(table, level)
        case ask.Remove(member):
            return table.remove(member)
        case ask.StandIn(member, on):
            return table.with_member(person(table, member).id, stand_in=on)
        case ask.SetRules(rules):
            if table.in_play:
                raise Refused("in_play", tr("The rules cannot change during a game"))
            return table.with_roster(rules=Rules.from_dict(rules).to_dict())
        case ask.SetSettings(settings):
            return table.with_roster(settings=settings)
