"""Waiting for what another process does."""

import time


def until(has_happened, seconds=30):
    deadline = time.monotonic() + seconds
    while not has_happened():
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
