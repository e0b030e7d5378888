"""Keeps each connection up to date with what its seat may see."""
