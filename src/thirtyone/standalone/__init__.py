"""Runs the rooms for one device, inside its browser and with no server."""
