"""Klondike: an exact solver, which docs/klondike-solver.md shows is sound, and two players."""
