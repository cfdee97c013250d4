"""What the coach says, in shapes that go into JSON as they are."""

from msgspec import Struct

from thirtyone.language import Phrase
from thirtyone.protocol.advice import Advice, Choice
from thirtyone.protocol.table import ViewFrame


class Point(Struct, frozen=True):
    """A point in a review's graph."""

    round: int
    chance: float  # of winning the game, if all played equally well
    settled: bool  # at the end of the round, and not at a decision in it


class Puzzle(Struct, frozen=True):
    """A decision to try, with what its player could know. If no move was played, it has no point, why or cost."""

    point: int  # its place in the graph
    round: int
    lap: int
    hand: list[str]
    face_up: list[str]
    situation: list[Phrase]
    played: Phrase | None  # the label of the choice that was made
    why: list[Phrase]  # the sentences that say why it was worse
    cost: float
    advice: Advice
    view: ViewFrame  # with this round's events only
    answers: dict[str, Choice]  # each legal move, the advised one first; a take has its discard, as in "take 4S"


class Review(Struct, frozen=True):
    """The coach's account of one seat's play in a finished game."""

    players: list[str]
    seat: int
    won: bool
    decisions: int
    mistakes: int
    cost: float  # of all the mistakes, in chance of winning
    luck: float  # the result less the even chance at the start, with the mistakes' cost added back
    summary: list[Phrase]
    graph: list[Point]
    puzzles: list[Puzzle]


class HabitTally(Struct, frozen=True, array_like=True):
    chances: int = 0  # the decisions in which it could be made
    mistakes: int = 0
    cost: float = 0.0

    def plus(self, other: "HabitTally") -> "HabitTally":
        return HabitTally(self.chances + other.chances, self.mistakes + other.mistakes, self.cost + other.cost)


class Skill(Struct, frozen=True):
    """How well one seat played a game. Costs are in chance of winning."""

    decisions: int = 0
    cost: float = 0.0
    beginner: float = 0.0  # what that bot's moves would have cost in the same decisions
    steady: float = 0.0
    knocks: int = 0
    failed: int = 0
    habits: dict[str, HabitTally] = {}  # by skill of the course; a game judged before that has other keys
