"""Matches, prompts, events and views. Knows no game."""
