"""What a seat is shown: widgets, prompts, their labels and the odds of a choice."""
