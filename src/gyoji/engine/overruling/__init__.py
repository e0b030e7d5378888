"""The GM's controls that every game has."""
