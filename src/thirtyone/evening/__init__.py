"""A club's tournament evening with real cards: who enters, who sits where, and who wins what."""
