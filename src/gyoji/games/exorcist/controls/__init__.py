"""What the players and the GM can do at any moment."""
