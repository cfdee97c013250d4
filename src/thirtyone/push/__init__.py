"""Web Push: what a player who is not looking is told, when, and how it reaches them. Only a server has it."""
