"""Every message between a room and its clients, in both directions."""
