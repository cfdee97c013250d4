"""Sentences about a player's progress."""

from thirtyone.language import Percent, Phrase, tr, trn

_LEVELS = {
    "below": tr("That is more than the Beginner bot gives away."),
    "beginner": tr("That is nearest to the Beginner bot."),
    "steady": tr("That is nearest to the Steady bot."),
    "expert": tr("That is nearest to the Expert bot."),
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
