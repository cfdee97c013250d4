"""Advice on a View, the review of a finished game, and odds for a table with real cards."""
