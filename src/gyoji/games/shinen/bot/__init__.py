"""The bot, which plays any character."""
