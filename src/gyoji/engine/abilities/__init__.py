"""The one language in which a table writes its own abilities and rules. A game adds its words."""
