"""What the players and the GM may do at any moment."""
