"""Models a table as a pure value: its members, seats, game and lesson."""
