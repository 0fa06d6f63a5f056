"""The exact Klondike solver. docs/klondike-solver.md says why its pruning is sound."""
