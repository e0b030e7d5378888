"""What the words of the ability language do in this game. Importing a module registers them."""
