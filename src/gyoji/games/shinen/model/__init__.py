"""The data of the game: cards, sheets, the state, and what each seat may know of it."""
