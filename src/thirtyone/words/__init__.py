"""The sentences that players read about the game."""
