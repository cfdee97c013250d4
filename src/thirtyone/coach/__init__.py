"""The coach: hints, reviews of finished games, and odds for games played with real cards."""
