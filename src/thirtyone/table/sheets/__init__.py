"""Score sheets: the standing of a game that is played with real cards."""
