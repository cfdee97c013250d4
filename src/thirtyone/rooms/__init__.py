"""Tables and score sheets in use. They need no socket, thread or process: those are handed in."""
