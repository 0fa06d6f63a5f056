"""The by-twos games whose slots refill, where it also matters when each card is played."""
