"""What a file and a match hold, and the game's terms. It imports no rule."""
