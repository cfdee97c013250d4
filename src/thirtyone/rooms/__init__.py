"""The rooms in use. Storage and the worker are injected, so this package does no I/O of its own."""
