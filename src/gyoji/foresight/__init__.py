"""Odds and simulation, by running the real rules."""
