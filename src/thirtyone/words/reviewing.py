"""Sentences for reviews."""

from thirtyone.engine.view import View
from thirtyone.language import AllOf, Percent, Phrase, Spaced, Spelled, tr, trn
from thirtyone.words.phrases import Voice, lives


def situation(view: View, voice: Voice) -> list[Phrase]:
    """Describe a position, apart from the cards in the hand and on the table."""
    seat = view.seat or 0
    if view.lives[seat]:
        # Translators: {players} is a number from two to nine, in words.
        you = tr("{players} players are in, and you have {lives}.")
        ledger = voice.of_one(seat, you, tr("{players} players are in, and {name} has {lives}."))
    else:
        you = tr("{players} players are in, and you are on the bus.")
        ledger = voice.of_one(seat, you, tr("{players} players are in, and {name} is on the bus."))
    lines: list[Phrase] = [ledger.given(players=Spelled(len(view.playing)), lives=lives(view.rules, view.lives[seat]))]
    if view.knocker is not None:
        lines.append(tr("{name} has knocked, so this is a last turn.", name=view.players[view.knocker]))
    elif view.last_turns:
        lines.append(tr("This is a last turn."))
    if view.rules.pass_is_final and view.standing:
        standing = trn("{names} has no more turns.", "{names} have no more turns.", len(view.standing))
        lines.append(standing.given(names=AllOf(view.players[other] for other in view.standing)))
    elif view.passes:
        passed = trn("The last player has passed.", "The last {count} players have passed.", view.passes)
        lines.append(passed.given(count=Spelled(view.passes)))
    for other, known in enumerate(view.known):
        if known and other != seat:
            lines.append(tr("{name} holds the {cards}.", name=view.players[other], cards=Spaced(reversed(known))))
    return lines


def summary(
    voice: Voice, seat: int, won: bool, decisions: int, mistakes: int, cost: float, luck: float
) -> list[Phrase]:
    if won:
        you, other = tr("You won, from an even chance of {start}."), tr("{name} won, from an even chance of {start}.")
    else:
        you, other = tr("You lost, from an even chance of {start}."), tr("{name} lost, from an even chance of {start}.")
    if luck >= 0:
        lucky = tr("Luck, in the cards and in the others' play, added {points}.")
    else:
        lucky = tr("Luck, in the cards and in the others' play, took away {points}.")
    return [
        voice.of_one(seat, you, other).given(start=Percent(1 / len(voice.names))),
        _mistakes(voice, seat, decisions, mistakes, cost),
        lucky.given(points=_points(luck)),
    ]


def _mistakes(voice: Voice, seat: int, decisions: int, mistakes: int, cost: float) -> Phrase:
    if not decisions:
        return tr("There was never a decision to make.")
    if not mistakes:
        return voice.of_one(
            seat, tr("The coach finds no mistake in your play."), tr("The coach finds no mistake by {name}.")
        )
    if decisions == 1:
        return tr("The only decision was a mistake, which cost {points} of that chance.", points=_points(cost))
    counted = trn(
        "One of {decisions} decisions was a mistake, which cost {points} of that chance.",
        "{count} of {decisions} decisions were mistakes, which cost {points} of that chance.",
        mistakes,
    )
    return counted.given(count=Spelled(mistakes), decisions=decisions, points=_points(cost))


def _points(chance: float) -> Phrase:
    count = round(100 * abs(chance))
    # Translators: This fills {points}, which is always what something cost or gave.
    return (
        trn("one percentage point", "{count} percentage points", count) if count else tr("less than a percentage point")
    )
