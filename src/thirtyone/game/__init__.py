"""A game to play: the engine, with shuffles supplied, a log kept and refusals put into words."""
