"""The commands that every system has."""
