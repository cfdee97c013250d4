"""Builds an evening's frame and its CSV files."""

from math import inf

from msgspec.structs import replace

from thirtyone.engine.rules import Rules
from thirtyone.evening.alike import alike
from thirtyone.evening.draw import table_sizes
from thirtyone.evening.evening import Evening, EveningTable, Sheets, SheetState, has_begun, places_at
from thirtyone.evening.standings import Next, is_playing, next_stage, points_for, points_in, pot, prize, ranking, totals
from thirtyone.language import AllOf, Language, Phrase, tr
from thirtyone.protocol.evening import EveningFrame, ListedPerson, ListedStage, ListedTable, StandingsRow
from thirtyone.protocol.views import rulebook
from thirtyone.words.evening import scoring_rule, stage_title, tie_text
from thirtyone.words.spreadsheets import as_csv, as_text


def frame_evening(evening: Evening, sheets: Sheets) -> EveningFrame:
    """Return the part of the frame that all readers share. It omits the ids of the evening and of its sheets."""
    plan, coming, rows = evening.plan, next_stage(evening, sheets), _standings(evening, sheets)
    sizes = {len(table.people) for stage in evening.rounds for table in stage.tables}
    sizes = sizes or set(table_sizes(max(len(evening.people), plan.table_size), plan.table_size))
    return EveningFrame(
        position=evening.position,
        title=evening.title,
        plan=plan,
        rules=rulebook(Rules.from_dict(plan.rules), plan.table_size, evening.preset),
        people=[ListedPerson(each.id, each.name, each.left) for each in evening.people],
        alike=alike(evening),
        stages=_stages(evening, sheets),
        standings=rows,
        scoring=scoring_rule([points_for(range(size)) for size in sorted(sizes)]),
        next=coming.kind if coming else None,
        next_title=stage_title(coming.kind, len(evening.rounds) + 1, plan.rounds) if coming else None,
        status=_status(evening, sheets, coming),
        over=not is_playing(evening, sheets) and (coming is None or coming.for_a_prize),
        pot=pot(evening),
        rest=pot(evening) - sum(row.prize for row in rows),
        board=evening.board,
    )


def _stages(evening: Evening, sheets: Sheets) -> list[ListedStage]:
    def listed(table: EveningTable) -> ListedTable:
        sheet, places = sheets.get(table.sheet, SheetState()), places_at(table, sheets)
        return ListedTable(table.people, places, bool(table.typed), sheet.rounds, sheet.places not in ((), places))

    return [
        ListedStage(stage.kind, stage_title(stage.kind, number, evening.plan.rounds), [*map(listed, stage.tables)])
        for number, stage in enumerate(evening.stages, 1)
    ]


def _standings(evening: Evening, sheets: Sheets) -> list[StandingsRow]:
    rounds, by_person, rows = [points_in(stage, sheets) for stage in evening.rounds], totals(evening, sheets), []
    for rank in ranking(evening, sheets):
        for person in rank.people:
            each = tuple(round(float(points[person]), 2) if person in points else None for points in rounds)
            total = round(float(by_person[person]), 2)
            rows.append(StandingsRow(person, rank.place, total, each, rank.decided_by, prize(evening, rank)))
    return rows


def _status(evening: Evening, sheets: Sheets, coming: Next | None) -> Phrase | None:
    if coming and coming.kind == "playoff":
        return tie_text([[evening.person(each).name for each in group] for group in coming.groups], coming.for_a_prize)
    latest = evening.stages[-1] if evening.stages else None
    if latest and latest.kind != "round" and not any(has_begun(table, sheets) for table in latest.tables):
        due = next_stage(replace(evening, stages=evening.stages[:-1]), sheets)
        if due is None or (due.kind, {each for group in due.groups for each in group}) != (latest.kind, latest.people):
            return tr("The standings have changed since this was drawn. Unless it has begun, take the draw back.")
    if overtakers := _overtakers(evening, sheets):
        names = AllOf(evening.person(each).name for each in overtakers)
        return tr("The final stands, though a finalist now has fewer points than {names}.", names=names)
    return None


def _overtakers(evening: Evening, sheets: Sheets) -> list[int]:
    """Return those whom a correction has put ahead of someone who was in the final."""
    total = totals(evening, sheets)
    finalists = {person for stage in evening.stages if stage.kind == "final" for person in stage.people}
    lowest = min(map(total.__getitem__, finalists), default=inf)
    return [each for each in evening.present if each not in finalists and total[each] > lowest]


def standings_csv(frame: EveningFrame, language: Language) -> bytes:
    names, rounds = {each.id: each.name for each in frame.people}, [e for e in frame.stages if e.kind == "round"]
    # Places in the final explain why someone stands above another who has more points.
    finals = [each for each in frame.stages if each.kind == "final"]
    places = [dict(zip(each.tables[0].people, each.tables[0].places, strict=False)) for each in finals]
    titles = (
        tr("Placing"),
        tr("Name"),
        *(e.title for e in rounds),
        tr("Points"),
        *(e.title for e in finals),
        tr("Prize"),
    )
    rows = []
    for row in frame.standings:
        in_final, won = (each.get(row.person) for each in places), row.prize / 100 if frame.over else None
        rows.append((row.place, as_text(names[row.person]), *row.rounds, row.points, *in_final, won))
    return as_csv([[title.said_in(language) for title in titles], *rows], language)


def seating_csv(frame: EveningFrame, language: Language) -> bytes:
    names = {each.id: each.name for each in frame.people}
    titles = tr("Draw of the tables"), tr("Table"), tr("Name"), tr("Placing")
    rows = [
        (stage.title.said_in(language), number, as_text(names[person]), table.places[seat] if table.places else None)
        for stage in frame.stages
        for number, table in enumerate(stage.tables, 1)
        for seat, person in enumerate(table.people)
    ]
    return as_csv([[title.said_in(language) for title in titles], *rows], language)
