"""Each family's compiled programs, built on first use and kept in the cache."""

import gzip
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from boulevard.solver.building import targets
from boulevard.solver.cache import program_file

_UNOPTIMISED = {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "NUMBA_DISABLE_JIT": "0"}


def machine_code(family: str, part: str) -> bytes:
    return _kept(
        program_file(family, part, "o"),
        lambda: targets.object_file(_intermediate(family, part), targets.this_machine()),
    )


def webassembly(family: str, part: str) -> bytes:
    return _kept(
        program_file(family, part, "wasm"),
        lambda: targets.object_file(_intermediate(family, part), targets.a_browser()),
    )


def _intermediate(family: str, part: str) -> bytes:
    """In a process of its own, where Numba can be told to leave the optimising to `targets`."""

    def translate() -> bytes:
        module = f"boulevard.solver.{family}.{part}"
        command = [sys.executable, "-Pm", "boulevard.solver.building.intermediate", module]
        settings = os.environ | _UNOPTIMISED | {"PYTHONPATH": os.pathsep.join(sys.path)}
        done = subprocess.run(command, env=settings, capture_output=True, stdin=subprocess.DEVNULL)
        if done.returncode:
            raise RuntimeError(f"{module} did not compile:\n{done.stderr.decode(errors='replace')}")
        return done.stdout

    return _kept(program_file(family, part, "bc"), translate)


def _kept(file: Path, build: Callable[[], bytes]) -> bytes:
    """Compressed, since gzip's checksum finds a file that a crash has damaged."""
    with suppress(OSError, EOFError, zlib.error):
        if content := gzip.decompress(file.read_bytes()):
            return content
    content = build()
    with suppress(OSError):  # With nowhere to write, every run builds.
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as partial:
            partial.write(gzip.compress(content))
        Path(partial.name).replace(file)
    return content
