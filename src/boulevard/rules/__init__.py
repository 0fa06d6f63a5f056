"""The rules of every game: immutable, and needing the standard library alone."""
