"""What a seat is shown: the widgets, and the odds of a choice."""
