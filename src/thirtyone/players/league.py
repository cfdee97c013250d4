"""Turns the finished games of a season into standings, and those into CSV."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from thirtyone.language import Language, tr, trc
from thirtyone.protocol.http import League, LeagueGame, LeagueRow
from thirtyone.words.spreadsheets import as_csv, as_text


class Placing(NamedTuple):
    """Where one seat finished in one game."""

    game: int
    ended: float | None
    member: int | None  # None on a score sheet, which knows only names
    name: str
    bot: str | None
    place: int


class Present(NamedTuple):
    """Someone who is at the table or on the sheet now, whether or not they have played."""

    member: int | None
    name: str
    bot: str | None


def league(season: int, seasons: int, placings: Sequence[Placing], present: Sequence[Present]) -> League:
    """Sum a season up. A member's games follow a change of name, and a name's follow whoever joins again under it."""
    everyone: list[Placing | Present] = [*placings, *present]
    latest = {each.member: each.name for each in everyone if each.member is not None}
    places: dict[tuple[str, bool], list[int]] = defaultdict(list)
    rows: dict[tuple[str, bool], Present] = {}
    games: dict[int, list[Placing]] = defaultdict(list)
    for each in placings:
        each = _renamed(each, latest)
        places[_who(each)].append(each.place)
        rows[_who(each)] = Present(each.member, each.name, each.bot)
        games[each.game].append(each)
    rows |= {_who(each): each for each in present if season == seasons or _who(each) in rows}
    here = set(map(_who, present))
    standings = [_row(each, places[who], who in here) for who, each in rows.items()]
    standings.sort(key=lambda row: (-row.wins, row.average is None, row.average))
    return League(season, seasons, standings, [_game(seats) for seats in reversed(games.values())])


def _renamed(placing: Placing, latest: Mapping[int, str]) -> Placing:
    return placing if placing.member is None else placing._replace(name=latest[placing.member])


def _who(each: Placing | Present) -> tuple[str, bool]:
    return each.name.casefold(), each.bot is not None


def _row(who: Present, places: list[int], present: bool) -> LeagueRow:
    average = round(fmean(places), 2) if places else None
    return LeagueRow(who.name, who.member, who.bot, present, len(places), places.count(1), average)


def _game(seats: list[Placing]) -> LeagueGame:
    ranked = sorted(seats, key=lambda each: each.place)
    names, places = tuple(each.name for each in ranked), tuple(each.place for each in ranked)
    return LeagueGame(seats[0].game, seats[0].ended, names, places)


def standings_csv(found: League, language: Language) -> bytes:
    titles = tr("Season"), tr("Name"), tr("Games"), tr("Wins"), tr("Average placing")
    rows = [(found.season, as_text(row.name), row.games, row.wins, row.average) for row in found.standings]
    return as_csv([[title.said_in(language) for title in titles], *rows])


def games_csv(found: League, language: Language) -> bytes:
    """Write a line for each player of each game, the earliest game first."""
    titles = tr("Season"), trc("a column of a table", "Game"), tr("Ended (UTC)"), tr("Name"), tr("Placing")
    rows = [
        (found.season, game.game, _utc(game.ended), as_text(name), place)
        for game in reversed(found.games)
        for name, place in zip(game.names, game.places, strict=True)
    ]
    return as_csv([[title.said_in(language) for title in titles], *rows])


def _utc(seconds: float | None) -> str:
    return "" if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"


CSV_PARTS = {"standings": standings_csv, "games": games_csv}
