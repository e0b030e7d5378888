"""Acts that can be taken at any moment."""
