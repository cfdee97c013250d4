"""What the coach says, in shapes that go into JSON as they are."""

from msgspec import Struct

from thirtyone.language import Phrase


class Choice(Struct, frozen=True):
    """The coach's opinion of one legal move."""

    move: str
    discard: str | None  # the best card to let go after a take
    label: Phrase
    paying: float  # the chance of losing a life in this round
    cost: float  # how much less chance of winning the game it leaves than the advised move
    sound: bool  # the advised move is not clearly better
    knocks: bool  # the turn ends with a knock, which after a take goes with the discard
    featured: bool  # one of the few that are worth comparing


class Advice(Struct, frozen=True):
    """The coach's opinion of every legal move in a position."""

    summary: Phrase  # the advised move and its reason, in one sentence
    choices: list[Choice]  # the advised one first
    reasons: list[Phrase]  # paragraphs on its risk, and on the moves that are worth comparing
    other_takes: list[Choice]  # takes with another discard than the best, where a reason or a puzzle speaks of one


class Point(Struct, frozen=True):
    """A point in a review's graph."""

    round: int
    chance: float  # of winning the game, if all played equally well
    settled: bool  # at the end of the round, and not at a decision in it


class Puzzle(Struct, frozen=True):
    """A costly decision, with what the player could know at the time."""

    point: int  # its place in the graph
    round: int
    lap: int
    hand: list[str]
    face_up: list[str]
    situation: list[Phrase]
    played: Phrase  # the label of the choice that was made
    why: list[Phrase]  # the sentences that say why it was worse
    cost: float
    advice: Advice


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
    habits: dict[str, HabitTally] = {}  # by a habit's name and the size of the table, as in "knock_late two"
