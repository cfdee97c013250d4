"""The `thirtyone` command. Slow imports are inside the commands, so that it starts quickly."""

from thirtyone.cli.main import main

__all__ = ["main"]
