"""The rulebook, a file for each topic."""
