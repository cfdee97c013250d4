"""Gives the sentences of a review."""

from thirtyone.engine.view import View
from thirtyone.language import Percent, Phrase, Spelled, tr, trn
from thirtyone.words.phrases import faces, lives


def situation(view: View) -> list[Phrase]:
    """Say what a player could know at a decision, apart from the cards in hand and on the table."""
    left, players = view.lives[view.seat or 0], Spelled(len(view.playing))
    lines: list[Phrase] = [
        # Translators: {players} is a number from two to nine, in words.
        tr("{players} players are in, and you have {lives}.", players=players, lives=lives(view.rules, left))
        if left
        else tr("{players} players are in, and you are on the bus.", players=players)
    ]
    if view.knocker is not None:
        lines.append(last_turn(view.players[view.knocker]))
    if view.passes:
        passed = trn("The last player has passed.", "The last {count} players have passed.", view.passes)
        lines.append(passed.given(count=Spelled(view.passes)))
    for seat, known in enumerate(view.known):
        if known and seat != view.seat:
            lines.append(tr("{name} holds the {cards}.", name=view.players[seat], cards=faces(reversed(known))))
    return lines


def last_turn(knocker: str) -> Phrase:
    return tr("{name} has knocked: this is your last turn.", name=knocker)


def summary(players: int, won: bool, decisions: int, mistakes: int, cost: float, luck: float) -> list[Phrase]:
    start, end = Percent(1 / players), Percent(won)
    lines: list[Phrase] = [tr("Your chance of winning began at {start} and ended at {end}.", start=start, end=end)]
    if not decisions:
        lines.append(tr("You never had a decision to make."))
    elif not mistakes:
        lines.append(tr("The coach finds no mistake in your play."))
    elif decisions == 1:
        lines.append(tr("Your only decision was a mistake, which cost {points}.", points=_points(cost)))
    else:
        counted = trn(
            "One of your {decisions} decisions was a mistake, which cost {points}.",
            "{count} of your {decisions} decisions were mistakes, which cost {points}.",
            mistakes,
        )
        lines.append(counted.given(count=Spelled(mistakes), decisions=decisions, points=_points(cost)))
    if luck >= 0:
        return [*lines, tr("Luck, in the cards and in the others' play, gave you {points}.", points=_points(luck))]
    return [*lines, tr("Luck, in the cards and in the others' play, cost you {points}.", points=_points(luck))]


def _points(chance: float) -> Phrase:
    count = round(100 * abs(chance))
    # Translators: This fills {points}, which is always what something cost or gave.
    return (
        trn("one percentage point", "{count} percentage points", count) if count else tr("less than a percentage point")
    )
