"""Turns lives into the chance of winning the game. Lives here count the bus as one, and are 0 once a player is out."""

# The expert's lives count this much more than another player's, because the better player should gamble less.
EDGE = 2.0


# Two lives are worth three times one: more than twice, as a lead tends to last.
_STRENGTHS = tuple(float(lives**1.6) for lives in range(22))


def strength(lives: int) -> float:
    return _STRENGTHS[lives]


def chance(own: float, others: float) -> float:
    """Give the chance of winning, from a player's strength and the sum of the others'."""
    return own / (own + others)


def one_life(lives: int, others: float, edge: float) -> float:
    """Give how much of the chance of winning goes with one life, which is the unit of the net's outputs."""
    return chance(edge * strength(lives), others) - chance(edge * strength(lives - 1), others)


def round_worth(lives: int, others: float, lives_after: int, others_after: float, edge: float) -> float:
    """Give how a round changed the chance of winning, in units of one life, up to three."""
    change = chance(edge * strength(lives_after), others_after) - chance(edge * strength(lives), others)
    return max(-3.0, min(change / one_life(lives, others, edge), 3.0))
