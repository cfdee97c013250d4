"""Works out what finished games add up to: a league's standings, and one player's progress."""
