"""What the players and the GM can do without being asked."""
