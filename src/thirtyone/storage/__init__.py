"""SQLite storage for tables, score sheets and players. No `sqlite3` error leaves this package."""
