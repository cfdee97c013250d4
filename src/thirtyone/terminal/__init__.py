"""The terminal interface. It writes line by line, so it also works in a pipe and with a screen reader."""
