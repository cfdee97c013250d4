"""The terminal client. It writes line by line, so it also works in a pipe and with a screen reader."""
