"""Applies an organiser's changes to an evening."""

from itertools import count
from random import Random

from msgspec.structs import replace

from thirtyone.engine.rules import MIN_PLAYERS, Rules
from thirtyone.evening.alike import alike
from thirtyone.evening.draw import draw_tables
from thirtyone.evening.evening import Evening, EveningTable, Person, Sheets, Stage, has_begun, places_at
from thirtyone.evening.standings import next_stage
from thirtyone.language import tr
from thirtyone.protocol import evening as ask
from thirtyone.protocol.evening import MAX_PEOPLE, MIN_PEOPLE, Plan
from thirtyone.protocol.names import MAX_NAME, clean_name, look_of
from thirtyone.protocol.wire import Refused
from thirtyone.words.rulebook import preset_among

# So many can play a final or a playoff at one table.
LARGEST_TABLE = 7
MAX_STAGES = 30


def changed(evening: Evening, change: ask.AnyChange, sheets: Sheets, rng: Random) -> Evening:
    match change:
        case ask.SetPlan(plan=plan):
            return with_plan(evening, plan)
        case ask.NameEvening(title=title):
            return replace(evening, title=clean_name(title) if title.strip() else None)
        case ask.AddPeople(names=names):
            return _enter(evening, names)
        case ask.RenamePerson(person=person, name=name):
            return _rename(evening, person, clean_name(name))
        case ask.Withdraw(person=person, back=back, unseat=unseat):
            evening = _unseat(evening, person, sheets) if unseat else evening
            if back or evening.has_sat(person):
                return evening.with_person(person, left=not back)
            return replace(evening, people=tuple(each for each in evening.people if each.id != person))
        case ask.TellApart(people=people):
            return _tell_apart(evening, min(people), max(people))
        case ask.DrawStage():
            return _draw(evening, sheets, rng)
        case ask.UndoDraw():
            if not evening.stages or any(has_begun(table, sheets) for table in evening.stages[-1].tables):
                raise Refused("in_play", tr("A table has begun, so the draw stands"))
            return replace(evening, stages=evening.stages[:-1])
        case ask.ExchangeSeats(people=(one, other)):
            return _exchange(evening, one, other, sheets)
        case ask.SetResult():
            return _with_result(evening, change, sheets)


def _with_result(evening: Evening, result: ask.SetResult, sheets: Sheets) -> Evening:
    table, places = evening.table(result.stage, result.table), result.places
    ranked, now = tuple(1 + sum(other < own for other in places) for own in places), places_at(table, sheets)
    if result.seen and (result.seen[0] != table.people or now not in (result.seen[1], ranked)):
        message = tr("Table {number} has changed meanwhile, so its result was not entered", number=result.table + 1)
        raise Refused("stale", message)
    if places and len(places) != len(table.people):
        raise Refused("bad_message", "A result has one place for each seat")
    return evening.with_table(result.stage, result.table, typed=ranked)


def _check_not_begun(table: EveningTable, number: int, sheets: Sheets) -> None:
    if has_begun(table, sheets):
        raise Refused("in_play", tr("Table {number} has already begun", number=number + 1))


def _unseat(evening: Evening, person: int, sheets: Sheets) -> Evening:
    for number, table in enumerate(evening.stages[-1].tables if evening.stages else ()):
        if person in table.people:
            _check_not_begun(table, number, sheets)
            if len(table.people) <= MIN_PLAYERS:
                raise Refused("too_few", tr("A game needs at least two players"))
            people = tuple(each for each in table.people if each != person)
            return evening.with_table(len(evening.stages) - 1, number, people=people)
    return evening


def with_plan(evening: Evening, plan: Plan) -> Evening:
    drawn = len(evening.rounds)
    if plan.rounds < drawn or (plan.rounds > drawn and len(evening.stages) > drawn):
        raise Refused("in_play", tr("That number of rounds no longer fits what has been drawn"))
    if sum(plan.shares) > 100:
        raise Refused("illegal", tr("The shares add up to more than 100%"))
    rules = Rules.from_dict(plan.rules).to_dict()
    return replace(evening, plan=replace(plan, rules=rules), preset=preset_among(plan.rules) or evening.preset)


def _enter(evening: Evening, names: tuple[str, ...]) -> Evening:
    if len(evening.people) + len(names) > MAX_PEOPLE:
        raise Refused("full", tr("A tournament can have at most {number} players", number=MAX_PEOPLE))
    new = tuple(Person(number, clean_name(name)) for number, name in enumerate(names, evening.next_id))
    return replace(evening, people=evening.people + new, next_id=evening.next_id + len(new))


def _rename(evening: Evening, person: int, name: str) -> Evening:
    if any(look_of(each.name) == look_of(name) for each in evening.people if each.id != person):
        raise Refused("name", tr("Two players are called {name}: add a letter to tell them apart", name=name))
    return evening.with_person(person, name=name)


def _tell_apart(evening: Evening, first: int, second: int) -> Evening:
    """Note that two people are different. If their names are the same, the later one gets a number."""
    name = evening.person(second).name
    if first == second or look_of(evening.person(first).name) != look_of(name):
        return replace(evening, different=tuple(sorted({*evening.different, (first, second)})))
    taken = {look_of(each.name) for each in evening.people}
    numbered = (f"{name[: MAX_NAME - 1 - len(str(number))].strip()} {number}" for number in count(2))
    return evening.with_person(second, name=next(each for each in numbered if look_of(each) not in taken))


def _draw(evening: Evening, sheets: Sheets, rng: Random) -> Evening:
    coming = next_stage(evening, sheets)
    if coming is None or len(evening.stages) >= MAX_STAGES:
        raise Refused("in_play", tr("There is nothing to draw now"))
    if len(evening.present) < (fewest := MIN_PLAYERS if evening.stages else MIN_PEOPLE):
        raise Refused("too_few", tr("That needs at least {number} players", number=fewest))
    if alike(evening):
        raise Refused("name", tr("First say whether the names that look alike are the same person"))
    size, earlier = LARGEST_TABLE, []
    if coming.kind == "round":
        size, earlier = evening.plan.table_size, [[table.people for table in each.tables] for each in evening.rounds]
    tables = tuple(
        EveningTable(people, tie=tie)
        for tie, group in enumerate(coming.groups)
        for people in draw_tables(group, size, earlier, rng)
    )
    return replace(evening, stages=(*evening.stages, Stage(coming.kind, tables)))


def _exchange(evening: Evening, one: int, other: int, sheets: Sheets) -> Evening:
    latest = evening.stages[-1] if evening.stages else None
    if latest is None or latest.kind != "round" or not {one, other} <= latest.people:
        raise Refused("illegal", "Only two people in the latest round can be exchanged")
    partner = {one: other, other: one}
    for number, table in enumerate(latest.tables):
        if partner.keys() & table.people:
            _check_not_begun(table, number, sheets)
            people = tuple(partner.get(each, each) for each in table.people)
            evening = evening.with_table(len(evening.stages) - 1, number, people=people)
    return evening
