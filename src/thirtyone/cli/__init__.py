"""Defines the `thirtyone` command. Each module imports what is slow only when its command runs."""

from thirtyone.cli.main import main

__all__ = ["main"]
