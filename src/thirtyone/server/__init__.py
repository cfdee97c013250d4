"""HTTP and WebSockets over `rooms`."""
