"""Runs a match: steps, the tape, open prompts and dice."""
