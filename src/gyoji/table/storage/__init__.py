"""Rooms in SQLite or PostgreSQL."""
