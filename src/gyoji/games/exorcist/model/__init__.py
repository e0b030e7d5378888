"""What a mission is made of: terms, sheets, the map and the state."""
