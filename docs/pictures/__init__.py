"""Draws the samples' pictures: `uv run python -m docs.pictures`."""
