"""A ninpo as data: its vocabulary, its definition, and the sentences that describe it."""
