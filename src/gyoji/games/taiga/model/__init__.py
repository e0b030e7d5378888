"""The game as data: its terms, sheets and state, and what each seat may know of them."""
