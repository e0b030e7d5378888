"""What a seat sees: widgets, the labels of choices, and their odds."""
