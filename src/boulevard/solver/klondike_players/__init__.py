"""The two simulated Klondike players, neither of which sees a hidden card."""
