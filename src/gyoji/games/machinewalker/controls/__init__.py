"""What the GM can do at any moment."""
