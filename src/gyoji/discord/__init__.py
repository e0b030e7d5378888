"""The Discord bot: the same rooms as the browser's, played from a channel."""
