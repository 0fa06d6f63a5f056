"""What the benchmarks of a running server share."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from boulevard.solver import warm_up
from tests.databases import PROGRAMS, Postgres
from tests.servers import Server

_LOADING_SECONDS = 4


def databases():
    """Each kind that there is, with a way to make an empty one. Commits reach the disk."""
    with tempfile.TemporaryDirectory() as folder:
        names = count()
        yield "sqlite", lambda: f"sqlite:///{folder}/{next(names)}.db"
    if PROGRAMS:
        with Postgres() as postgres:
            yield "postgresql", postgres.new_database


@contextmanager
def serving(database, module="boulevard"):
    """A server that has finished loading its solver in the background."""
    warm_up()
    with Server(Path(), database=database, module=module) as server:
        time.sleep(_LOADING_SECONDS)
        yield server


@contextmanager
def timed(times):
    """Adds the block's milliseconds to a list."""
    began = time.perf_counter()
    yield
    times.append((time.perf_counter() - began) * 1000)


def spread(times):
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return f"median {cuts[9]:.1f} ms, 95% {cuts[18]:.1f} ms, worst {max(times):.0f} ms"
