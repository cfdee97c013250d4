"""Keeps tables and score sheets in SQLite, behind `Store` and errors of its own."""
