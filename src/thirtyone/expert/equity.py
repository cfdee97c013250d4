"""From lives to the chance of winning the game. Lives here count the bus as one, and are 0 for a player who is out."""

# How much more `expert`'s lives are worth than another player's. The better player should take fewer gambles.
EDGE = 2.0


# Two lives are worth three times one: more than twice, as a lead tends to last.
_STRENGTHS = tuple(float(lives**1.6) for lives in range(22))


def strength(lives: int) -> float:
    return _STRENGTHS[lives]


def chance(own: float, others: float) -> float:
    """From a player's strength, and the sum of the others'."""
    return own / (own + others)


def one_life(lives: int, others: float, edge: float) -> float:
    """How much of the chance of winning goes with one life: the unit of the net's outputs."""
    return chance(edge * strength(lives), others) - chance(edge * strength(lives - 1), others)


def round_worth(lives: int, others: float, lives_after: int, others_after: float, edge: float) -> float:
    """How a round changed the chance of winning, in units of one life, up to three."""
    change = chance(edge * strength(lives_after), others_after) - chance(edge * strength(lives), others)
    return max(-3.0, min(change / one_life(lives, others, edge), 3.0))
