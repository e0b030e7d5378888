"""Shinobigami sheets, which other tools know well enough to need more than labels."""
