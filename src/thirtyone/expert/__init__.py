"""The strongest built-in bot."""
