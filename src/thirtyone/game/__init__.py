"""Makes the engine playable: it supplies shuffles, keeps a log and puts refusals into words."""
