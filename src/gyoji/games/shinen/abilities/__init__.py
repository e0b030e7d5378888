"""The game's words in the ability language. Importing these modules registers them."""
