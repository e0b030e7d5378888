"""The bot. It uses only what its unit perceives."""
