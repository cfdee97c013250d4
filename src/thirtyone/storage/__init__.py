"""SQLite storage for rooms and players. No `sqlite3` error leaves this package."""
