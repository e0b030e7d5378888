"""What a seat is shown: the board, the cards, the prompt of a turn and its odds."""
