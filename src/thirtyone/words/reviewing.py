"""Words the review of a finished game."""

from thirtyone.engine.errors import listing
from thirtyone.engine.view import View
from thirtyone.words.phrases import faces, lives, number


def situation(view: View) -> list[str]:
    """Say what a player could know at a decision, apart from the cards in hand and on the table."""
    left = view.lives[view.seat or 0]
    standing = f"you have {lives(view.rules, left)}" if left else "you are on the bus"
    lines = [f"{number(len(view.playing)).capitalize()} players are in, and {standing}."]
    if view.knocker is not None:
        lines.append(f"{view.players[view.knocker]} has knocked: this is your last turn.")
    if view.passes:
        lines.append(f"The last {'player has' if view.passes == 1 else f'{number(view.passes)} players have'} passed.")
    held = [
        f"{view.players[seat]} holds the {faces(reversed(known))}"
        for seat, known in enumerate(view.known)
        if known and seat != view.seat
    ]
    return [*lines, f"{listing(held, 'and')}."] if held else lines


def summary(players: int, won: bool, decisions: int, mistakes: int, cost: float, luck: float) -> list[str]:
    start, end = round(100 / players), 100 * won
    lines = [f"Your chance of winning began at {start}% and ended at {end}%."]
    if not decisions:
        lines.append("You never had a decision to make.")
    elif not mistakes:
        lines.append("The coach finds no mistake in your play.")
    else:
        how_many = f"{number(mistakes).capitalize()} of your {decisions} decisions"
        lines.append(f"{how_many} {'was a mistake' if mistakes == 1 else 'were mistakes'}, which cost {_points(cost)}.")
    return [
        *lines,
        f"Luck, in the cards and in the others' play, {'gave' if luck >= 0 else 'cost'} you {_points(luck)}.",
    ]


def _points(chance: float) -> str:
    count = round(100 * abs(chance))
    return f"{count} percentage points" if count > 1 else f"{'one' if count else 'less than a'} percentage point"
