"""A player's statistics: wins, knocks and the skill chart."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from thirtyone.language import Phrase, tr
from thirtyone.players.streak import Streak
from thirtyone.protocol.coach import Skill
from thirtyone.protocol.player import Level, Progress, SkillPoint, WinCount
from thirtyone.words import progress as words
from thirtyone.words.characters import level_of
from thirtyone.words.levels import LEVEL_NAMES
from thirtyone.words.rulebook import PRESET_TITLES

# One game is too noisy, so the verdict and each point of the chart average at least this many.
ENOUGH_GAMES = 5
MOST_POINTS = 40

PEOPLE = "people"
# A database of version 1 did not keep the level of a bot that had been removed.
UNKNOWN_BOT = "unknown"
# Someone who gives away this many times as much as `beginner` is not called near it.
FAR_WORSE = 1.5


class Played(NamedTuple):
    """One of the player's finished games."""

    form: str
    against: str  # the level of the strongest bot, or PEOPLE if anyone else was a person
    players: int
    place: int
    hinted: bool
    skill: Skill | None  # None until the coach has judged the game


class Costs(NamedTuple):
    """The average cost of a player's decisions, and of two bots' decisions in the same positions."""

    own: float
    beginner: float
    steady: float

    @classmethod
    def of(cls, games: Sequence[Skill]) -> "Costs":
        decisions = sum(game.decisions for game in games)
        columns = zip(*((game.cost, game.beginner, game.steady) for game in games), strict=True)
        return cls(*(sum(column) / decisions for column in columns))

    @property
    def nearest_level(self) -> str:
        """The bot with the closest cost. Costs vary by ratios, so the boundary is a geometric mean."""
        if self.own > (self.beginner * self.steady) ** 0.5:
            return "beginner"
        return "steady" if self.own > self.steady / 3 else "expert"


def opponents_of(bots: Sequence[str | None]) -> str:
    """Return `PEOPLE` if any opponent is a person (None), or else the level of the strongest bot."""
    return (
        PEOPLE
        if None in bots
        else next((level for level in reversed(LEVEL_NAMES) if level in map(level_of, bots)), UNKNOWN_BOT)
    )


def progress(games: Sequence[Played], to_practise: int, streak: Streak) -> Progress:
    """Return the statistics of these games, which are given oldest first."""
    judged = [game.skill for game in games if game.skill]
    unaided = [game.skill for game in games if game.skill and game.skill.decisions and not game.hinted]
    return Progress(
        games=len(games),
        wins=sum(game.place == 1 for game in games),
        unjudged=len(games) - len(judged),
        by_form=_wins(games, PRESET_TITLES, lambda game: game.form),
        by_opponents=_wins(games, {**LEVEL_NAMES, PEOPLE: tr("People")}, lambda game: game.against),
        skill=_chart(unaided),
        levels=_levels(unaided),
        verdict=_verdict(unaided),
        knocks=words.knocks(sum(each.knocks for each in judged), sum(each.failed for each in judged)),
        to_practise=to_practise,
        streak=streak.days,
        solved=streak.solved.isoformat() if streak.solved else None,
    )


def _wins(games: Sequence[Played], labels: Mapping[str, Phrase], key: Callable[[Played], str]) -> list[WinCount]:
    groups = {name: [game for game in games if key(game) == name] for name in labels}
    return [
        WinCount(labels[name], len(group), sum(game.place == 1 for game in group), _even_share(group))
        for name, group in groups.items()
        if group
    ]


def _even_share(games: Sequence[Played]) -> float:
    return round(sum(1 / game.players for game in games), 1)


def _window(games: Sequence[Skill]) -> int:
    """Return how many games each point of the chart averages."""
    return max(2 * ENOUGH_GAMES, 2 * ceil(len(games) / MOST_POINTS))


def _chart(games: Sequence[Skill]) -> list[SkillPoint]:
    """Return a moving average of the cost per decision, which starts at `ENOUGH_GAMES`."""
    step, window = ceil(len(games) / MOST_POINTS) or 1, _window(games)
    ends = reversed(range(len(games), ENOUGH_GAMES - 1, -step))
    return [SkillPoint(end, round(Costs.of(games[max(0, end - window) : end]).own, 5)) for end in ends]


def _levels(games: Sequence[Skill]) -> list[Level]:
    """Return the chart's reference line for each bot. The expert's is 0, because the coach uses its net."""
    if len(games) < ENOUGH_GAMES:
        return []
    _, beginner, steady = Costs.of(games)
    return [Level(name, round(cost, 5)) for name, cost in zip(LEVEL_NAMES.values(), (beginner, steady, 0), strict=True)]


def _verdict(games: Sequence[Skill]) -> list[Phrase]:
    """Describe the chart's last point in relation to the bots' levels."""
    if len(games) < ENOUGH_GAMES:
        return [words.too_few(ENOUGH_GAMES - len(games))]
    latest = games[-_window(games) :]
    costs = Costs.of(games)._replace(own=Costs.of(latest).own)
    level = "below" if costs.own > FAR_WORSE * costs.beginner else costs.nearest_level
    return words.skill(len(latest), costs.own, level)
