"""Waiting for what another process does."""

import time


def until(has_happened, seconds=30, pause=0.02):
    deadline = time.monotonic() + seconds
    while not has_happened():
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(pause)
