"""Ninpo as data: the vocabulary, and the one mechanism that enforces it."""
