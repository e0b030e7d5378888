"""A pilot's action: what is on offer, how it looks, and what it does."""
