"""Advises on a View, reviews a finished game, and gives odds for a table with real cards."""
