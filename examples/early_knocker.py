"""A short bot. Measure it with: thirtyone arena examples/early_knocker.py:play greedy"""

from thirtyone.bots import get_bot

greedy = get_bot("greedy")


def play(view):
    """Early in a round the other hands are still poor, so a modest one is worth a knock."""
    if "knock" in view.legal_moves and view.score.value >= 21 + view.lap:
        return "knock"
    return greedy(view)
