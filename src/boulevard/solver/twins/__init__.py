"""Boulevard without refill, where all that matters is which twin goes to which set."""
