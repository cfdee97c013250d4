"""Sentences about a player's progress."""

from thirtyone.language import Percent, Phrase, tr, trn

_LEVELS = {
    "below": tr("That is more than the Beginner bot gives away."),
    "beginner": tr("That is nearest to the Beginner bot."),
    "steady": tr("That is nearest to the Steady bot."),
    "expert": tr("That is nearest to the Expert bot."),
}
# Each habit has a sentence for two players, one for more, and one for its evidence.
_HABITS = {
    "knock_late": (
        tr("With two players, you knock too late."),
        tr("With three or more players, you knock too late."),
        tr("Of {chances} turns in which the coach would have knocked, playing on was a mistake in {mistakes}."),
    ),
    "knock_early": (
        tr("With two players, you knock too early."),
        tr("With three or more players, you knock too early."),
        tr("Of your {chances} knocks, {mistakes} were mistakes."),
    ),
    "take_seldom": (
        tr("With two players, you take the discard too seldom."),
        tr("With three or more players, you take the discard too seldom."),
        tr("Of {chances} turns in which the coach would have taken it, drawing was a mistake in {mistakes}."),
    ),
    "take_often": (
        tr("With two players, you take the discard too often."),
        tr("With three or more players, you take the discard too often."),
        tr("Of the {chances} times that you took it, a draw was clearly better in {mistakes}."),
    ),
    "discard": (
        tr("With two players, you throw the wrong card away."),
        tr("With three or more players, you throw the wrong card away."),
        tr("Of your {chances} discards, {mistakes} were mistakes."),
    ),
    "swap": (
        tr("With two players, you miss the best move at the widow."),
        tr("With three or more players, you miss the best move at the widow."),
        tr("Of {chances} turns in which you swapped or passed, {mistakes} were mistakes."),
    ),
    "opening": (
        tr("With two players, you misjudge when to take the widow unseen."),
        tr("With three or more players, you misjudge when to take the widow unseen."),
        tr("Of the {chances} times that you had that choice, {mistakes} were mistakes."),
    ),
}


def too_few(missing: int) -> Phrase:
    return trn(
        "Finish one more game without hints to see your level.",
        "Finish {count} more games without hints to see your level.",
        missing,
    )


def skill(games: int, cost: float, level: str) -> list[Phrase]:
    # Translators: {games} is five or more, and {cost} is a percentage such as 0.25%.
    given = tr("In your last {games} games without hints, an average decision gave away a {cost} chance of winning.")
    return [given.given(games=games, cost=Percent(cost, 2)), _LEVELS[level]]


def knocks(count: int, failed: int) -> list[Phrase]:
    if not count:
        return []
    made = trn("You have knocked once.", "You have knocked {count} times.", count)
    if not failed:
        return [made, tr("No knock of yours has failed.")]
    lost = trn("One knock failed, which is {share}.", "{count} knocks failed, which is {share}.", failed)
    return [made, lost.given(share=Percent(failed / count))]


def habit(key: str, mistakes: int, chances: int) -> list[Phrase]:
    """Describe a habit, given a key such as "knock_late two". Both counts must be at least four."""
    name, size = key.split()
    with_two, with_more, evidence = _HABITS[name]
    return [with_two if size == "two" else with_more, evidence.given(mistakes=mistakes, chances=chances)]
