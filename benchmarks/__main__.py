"""Every benchmark of speed, one after another, in an hour or two.

python -m benchmarks [PEER]

PEER is another Boulevard solver, as benchmarks/solver.py describes.
"""

import subprocess
import sys

PARTS = ("page", "engine", "records", "commands", "growth", "load", "rewind", "webassembly")

if __name__ == "__main__":
    peers = [["solver", "--peer", peer] for peer in sys.argv[1:]]
    for name, *options in [[part] for part in PARTS] + peers:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-um", f"benchmarks.{name}", *options], check=True)
