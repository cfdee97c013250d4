"""People and bots round one game, and its storage. Knows no socket and no screen."""
