"""The dice language: parse once, then roll it or compute its exact odds."""
