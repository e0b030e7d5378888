"""Brings in the ZIP in which CCFOLIA exports a room, going by published descriptions of it."""
