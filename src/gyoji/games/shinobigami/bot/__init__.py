"""The bot, and the model behind plot advice."""
