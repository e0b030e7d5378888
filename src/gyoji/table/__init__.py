"""Rooms, seats, chat and storage, for any transport."""
