"""A game in progress: its history, and what the player may see and do next."""
