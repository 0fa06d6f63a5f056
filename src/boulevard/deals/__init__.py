"""Which deal to play: lists of deals that people can win."""
