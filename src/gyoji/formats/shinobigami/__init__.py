"""Reads and writes Shinobigami sheets, for which other tools have formats of their own."""
