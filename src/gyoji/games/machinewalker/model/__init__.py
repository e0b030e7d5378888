"""The battle as data, and what can be read from it without a die or a question."""
