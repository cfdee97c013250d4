"""HTTP and WebSockets over `table`. `static` is the browser client."""
