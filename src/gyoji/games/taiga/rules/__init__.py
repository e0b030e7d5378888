"""The house rules, a file a topic."""
