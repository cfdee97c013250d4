"""A season's league standings, and their CSV export."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from thirtyone.language import Language, tr, trc
from thirtyone.protocol.calls import League, LeagueGame, LeagueRow
from thirtyone.words.characters import character_of, level_of
from thirtyone.words.spreadsheets import as_csv, as_text


class Participant(NamedTuple):
    """A person or bot in a past game, or now at the table or on the sheet."""

    member: int | None  # None on a score sheet, which knows only names
    name: str
    bot: str | None = None
    player: int | None = None
    device_of: int | None = None


class Placing(NamedTuple):
    """Where one seat finished in one game."""

    game: int
    ended: float | None
    place: int
    absent: bool  # a bot played it, so it counts for nobody
    participant: Participant


def league(
    season: int,
    seasons: int,
    placings: Sequence[Placing],
    present: Sequence[Participant],
    gone: Sequence[Participant] = (),
) -> League:
    """Return a season's standings. A person keeps one row through new names, new devices and absences."""
    everyone = [*(each.participant for each in placings), *gone, *present]
    latest = {each.member: each for each in everyone if each.member is not None}
    places: dict[Hashable, dict[int, int]] = defaultdict(dict)
    rows: dict[Hashable, Participant] = {}
    games: dict[int, list[Placing]] = defaultdict(list)
    for each in placings:
        who = _identity(each.participant, latest)
        rows[who] = _as_last_seen(each.participant, latest)
        games[each.game].append(each._replace(participant=rows[who]))
        if not each.absent:
            places[who].setdefault(each.game, each.place)
    here = {_identity(each, latest): each for each in present}
    rows |= {who: each for who, each in here.items() if season == seasons or who in rows}
    standings = [_row(each, [*places[who].values()], who in here) for who, each in rows.items()]
    standings.sort(key=lambda row: (-row.wins, row.average is None, row.average))
    return League(season, seasons, standings, [_game(seats) for seats in reversed(games.values())])


def _as_last_seen(participant: Participant, latest: Mapping[int, Participant]) -> Participant:
    return participant if participant.member is None else latest[participant.member]


def _identity(participant: Participant, latest: Mapping[int, Participant]) -> Hashable:
    """Return a key that is equal for the participants who are the same person, or the same bot."""
    member, name, bot, player, device_of = _as_last_seen(participant, latest)
    if bot or member is None:
        return "name", name.casefold(), bot
    if device_of is not None:
        holder = latest.get(device_of)
        return "sharer", name.casefold(), ("player", holder.player) if holder and holder.player else device_of
    # Two people can use one device in turn, so the name has to be the same too.
    return ("player", player, name.casefold()) if player else ("member", member)


def _row(who: Participant, places: list[int], present: bool) -> LeagueRow:
    average = round(fmean(places), 2) if places else None
    return LeagueRow(
        who.name, who.member, level_of(who.bot), present, len(places), places.count(1), average, character_of(who.bot)
    )


def _game(seats: list[Placing]) -> LeagueGame:
    ranked = sorted(seats, key=lambda each: each.place)
    names, places = tuple(each.participant.name for each in ranked), tuple(each.place for each in ranked)
    return LeagueGame(seats[0].game, seats[0].ended, names, places, tuple(each.absent for each in ranked))


def standings_csv(found: League, language: Language) -> bytes:
    titles = tr("Season"), tr("Name"), tr("Games"), tr("Wins"), tr("Average placing")
    rows = [(found.season, as_text(row.name), row.games, row.wins, row.average) for row in found.standings]
    return as_csv([[title.said_in(language) for title in titles], *rows], language)


def games_csv(found: League, language: Language) -> bytes:
    """Return CSV with a row for each player of each game, oldest game first."""
    titles = tr("Season"), trc("a column of a table", "Game"), tr("Ended (UTC)"), tr("Name"), tr("Placing")
    rows = [
        (found.season, game.game, _utc(game.ended), as_text(name), place)
        for game in reversed(found.games)
        for name, place, absent in zip(game.names, game.places, game.absent, strict=True)
        if not absent
    ]
    return as_csv([[title.said_in(language) for title in titles], *rows], language)


def _utc(seconds: float | None) -> str:
    return "" if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"


CSV_PARTS = {"standings": standings_csv, "games": games_csv}
