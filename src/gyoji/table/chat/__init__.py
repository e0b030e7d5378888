"""The chat: talk, dice, typed commands and the transcript."""
