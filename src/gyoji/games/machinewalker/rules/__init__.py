"""The rulebook, a file a topic."""
