"""Supervision of child processes: the server's worker, the workers of a match, bots and tunnels."""
