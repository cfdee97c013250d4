"""Bots: a View in, a move out."""

from thirtyone.bots.builtin import Bot, get_bot

__all__ = ["Bot", "get_bot"]
