"""The HTTP and WebSocket transport."""
