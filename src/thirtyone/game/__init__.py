"""Playable games on top of the engine: shuffling, the log, records and rules files."""
