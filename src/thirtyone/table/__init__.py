"""A table as an immutable value: its members, seats, game and lesson."""
