"""Runs the tables and score sheets in use. It needs no socket, thread or process: those are handed in."""
