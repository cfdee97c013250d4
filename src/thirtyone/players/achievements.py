"""What a player can be proud of: totals, feats and stars on the ladder, all worked out from their finished games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from thirtyone.language import Phrase, tr
from thirtyone.players.deeds import Deeds
from thirtyone.players.ladder import LADDER, stars
from thirtyone.players.progress import PEOPLE
from thirtyone.protocol.achievements import Achievements, Feat, LadderTable, Star

# An evening goes on past midnight, until this many seconds into the next day.
DAY_BEGINS = 5 * 3600

GameKey = tuple[str, int]


class Finished(NamedTuple):
    """One of the player's finished games."""

    key: GameKey
    ended: float
    form: str
    against: str
    players: int
    won: bool
    hinted: bool
    deeds: Deeds | None  # None until a game from an earlier release has been replayed


@dataclass
class Totals:
    wins: int = 0
    blitzes: int = 0
    run: int = 0
    best_run: int = 0
    evenings: set[float] = field(default_factory=set)
    forms_won: set[str] = field(default_factory=set)
    rungs_won: set[str] = field(default_factory=set)

    def add(self, game: Finished, deeds: Deeds, utc_offset: int) -> None:
        self.wins += game.won
        self.blitzes += deeds.blitzes
        self.run = self.run + 1 if game.won else 0
        self.best_run = max(self.best_run, self.run)
        self.evenings.add((game.ended + 60 * utc_offset - DAY_BEGINS) // 86400)
        if game.won:
            self.forms_won.add(game.form)
            self.rungs_won |= LADDER.keys() & {deeds.rung}


class FeatRule(NamedTuple):
    """A feat is earned by the first game after which `measure` reaches `goal`."""

    name: Phrase
    text: Phrase
    measure: Callable[[Finished, Deeds, Totals], int]
    goal: int = 1


BOLD = 17
FEATS = {
    "first_win": FeatRule(tr("Off the mark"), tr("Win a game."), lambda game, _, __: game.won),
    "blitz": FeatRule(tr("Thirty-one!"), tr("Make 31."), lambda _, deeds, __: deeds.blitzes),
    "nerves": FeatRule(
        tr("Nerves of steel"),
        tr("Knock on {value} or less, and get away with it.", value=BOLD),
        lambda _, deeds, __: deeds.boldest_knock is not None and deeds.boldest_knock <= BOLD,
    ),
    "comeback": FeatRule(
        tr("Back from the brink"),
        tr("Win a game when one more loss would put you out."),
        lambda game, deeds, _: game.won and deeds.last_life,
    ),
    "company": FeatRule(
        tr("Good company"), tr("Finish a game with other people."), lambda game, _, __: game.against == PEOPLE
    ),
    "two_blitzes": FeatRule(
        tr("Lightning twice"), tr("Make 31 twice in one game."), lambda _, deeds, __: deeds.blitzes > 1
    ),
    "untouched": FeatRule(
        tr("Not a scratch"),
        tr("Win a game of four rounds or more, and lose none of them."),
        lambda game, deeds, _: game.won and deeds.rounds >= 4 and not deeds.rounds_lost,
    ),
    "hat_trick": FeatRule(tr("Hat-trick"), tr("Win three games in a row."), lambda _, __, totals: totals.run, 3),
    "crowd": FeatRule(
        tr("Last one standing"),
        tr("Win at a table of six or more."),
        lambda game, _, __: game.won and game.players >= 6,
    ),
    "expert": FeatRule(
        tr("Giant killer"),
        tr("Beat an expert, without hints."),
        lambda game, _, __: game.won and game.against == "expert" and not game.hinted,
    ),
    "travelled": FeatRule(
        tr("Well travelled"), tr("Win at three different games of 31."), lambda _, __, totals: len(totals.forms_won), 3
    ),
    "regular": FeatRule(
        tr("One of the regulars"), tr("Play on ten evenings."), lambda _, __, totals: len(totals.evenings), 10
    ),
    "collector": FeatRule(tr("31 times 31"), tr("Make 31 thirty-one times."), lambda _, __, totals: totals.blitzes, 31),
    "ladder": FeatRule(
        tr("Top of the ladder"),
        tr("Win at every table of the ladder."),
        lambda _, __, totals: len(totals.rungs_won),
        len(LADDER),
    ),
}


def achievements(games: Sequence[Finished], utc_offset: int = 0, latest: GameKey | None = None) -> Achievements:
    """Sum up games that are given oldest first. What the game `latest` was the first to earn is marked as fresh."""
    totals, reached, earned = Totals(), dict.fromkeys(FEATS, 0), dict[str, Finished]()
    for game in games:
        totals.add(game, deeds := game.deeds or Deeds(), utc_offset)
        for key in FEATS.keys() - earned.keys():
            reached[key] = min(FEATS[key].goal, int(FEATS[key].measure(game, deeds, totals)))
            if reached[key] == FEATS[key].goal:
                earned[key] = game
    uncounted = sum(game.deeds is None for game in games)
    # A game that is still to be counted may have earned the feat first.
    fresh = {key for key, game in earned.items() if game.key == latest and not uncounted}
    return Achievements(
        games=len(games),
        evenings=len(totals.evenings),
        wins=totals.wins,
        blitzes=totals.blitzes,
        best_run=totals.best_run,
        feats=[Feat(key, rule.name, rule.text, reached[key], rule.goal, key in fresh) for key, rule in FEATS.items()],
        ladder=[_ladder_table(key, games, latest) for key in LADDER],
        uncounted=uncounted,
    )


def _ladder_table(key: str, games: Sequence[Finished], latest: GameKey | None) -> LadderTable:
    rung, first, is_latest = LADDER[key], dict[Phrase, GameKey](), False
    for game in games:
        if game.deeds and game.deeds.rung == key:
            met = stars(rung, game.deeds, game.won, game.hinted)
            first = {goal: game.key for goal, is_met in met.items() if is_met} | first
            is_latest |= game.key == latest
    goals = stars(rung, Deeds(), won=False, hinted=False)
    found = [Star(goal, goal in first, goal in first and first[goal] == latest) for goal in goals]
    return LadderTable(key, rung.name, rung.opponents, found, is_latest)
