"""Where compiled code is kept. Knowing that needs no Numba, which is slow to import."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path


@cache
def cache_folder() -> Path:
    """A folder of the user's, so the install may be read-only, named after the code compiled.

    Numba notices a change only in a function's own file, not in the files that it calls.
    """
    from importlib.metadata import version  # Slow to import, and most commands never get here.

    from platformdirs import user_cache_path

    package = Path(__file__).parent.parent
    sources = sorted(
        file for part in ("rules", "solver") for file in (package / part).rglob("*.py")
    )
    facts = f"{package} {sys.version} {version('numba')}".encode()
    name = hashlib.sha256(facts + b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    root = os.getenv("NUMBA_CACHE_DIR") or user_cache_path("boulevard", appauthor=False)
    return Path(root, "compiled", name)


def is_compiled() -> bool:
    """Whether the solver will load from the cache, in under a second."""
    return (cache_folder() / "ready").exists()
