"""The arena, tournaments, and the loading of users' bots."""
