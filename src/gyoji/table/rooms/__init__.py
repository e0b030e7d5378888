"""Rooms: what each one holds, and how it takes an input and commits it."""
