"""Serves the rooms over HTTP and WebSockets."""
