"""What the GM and the players can do at any moment."""
