"""The values and verbs of definitions, and the arts that are small games of their own."""
