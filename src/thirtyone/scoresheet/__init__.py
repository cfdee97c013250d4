"""Models a score sheet as a pure value: the standing of a game that is played with real cards."""
