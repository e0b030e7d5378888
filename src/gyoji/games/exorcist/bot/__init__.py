"""The bot's answer to each question."""
