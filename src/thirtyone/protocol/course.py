"""What a page asks about the course and the knock chart, and the answers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from thirtyone.language import Phrase
from thirtyone.protocol.common import Count, Message, Rulebook, Short

SkillId = Literal["build", "take", "knock", "withhold", "read"]
SKILLS: tuple[SkillId, ...] = get_args(SkillId)
SET_SIZE = 5
PresetName = Annotated[str, Meta(pattern=f"^({'|'.join(PRESETS)})\\Z")]


class AskCourse(Message, tag="course"):
    """Asks for the `Course` in a preset, on the player's own date. `judge` is as for `Progress`."""

    preset: PresetName
    date: Short
    judge: bool = False


class AskDrill(Message, tag="drill"):
    """Asks for one `Puzzle` of the set that `seed` stands for."""

    preset: PresetName
    skill: SkillId
    seed: Count
    number: Annotated[int, Meta(ge=0, lt=SET_SIZE)]


class Drilled(Message, tag="drilled"):
    """Reports how many of a set were `right`. Only a skill's first set of each date counts."""

    preset: PresetName
    skill: SkillId
    date: Short
    right: Annotated[int, Meta(ge=0, le=SET_SIZE)]


class AskKnock(Message, tag="knock_value"):
    """Asks for the `KnockValue` of one lap."""

    rules: dict[str, Value]
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
    lap: Annotated[int, Meta(ge=1, le=1000)]


class KnockValue(Struct, frozen=True):
    """The lowest value of three cards of a suit on which the coach mostly knocks, or makes a final pass."""

    value: float | None


class Mark(Struct, frozen=True):
    """How many decisions of the player's latest games tested a skill, and how many of those were no mistake."""

    right: int
    tested: int


class CourseSkill(Struct, frozen=True):
    id: SkillId
    name: Phrase
    rule: Phrase
    mark: Mark | None  # None while too few decisions have tested it
    level: int  # how many sets have been passed on time, up to `Course.levels`
    wait: int  # the days until its next set is due


class Course(Struct, frozen=True):
    rules: Rulebook
    skills: list[CourseSkill]
    levels: int
    set_size: int
    unjudged: int  # the games that the coach has yet to go through for the marks
    mistakes: int  # the player's own, to try again
