"""Holds every sentence that a player reads about the game."""
