"""The built-in bots. A bot is a function from a View to a move."""

from thirtyone.bots.builtin import Bot, get_bot

__all__ = ["Bot", "get_bot"]
