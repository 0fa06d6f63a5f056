"""Checks that every platform can install the game from wheels alone: users have no compiler."""

import ast
import os
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).resolve().parent.parent

# The oldest and newest Python of each. Numba's last wheels for Intel Macs stop at 3.13.
PLATFORMS = {
    "x86_64-apple-darwin": ("3.11", "3.13"),
    "aarch64-apple-darwin": ("3.11", "3.14"),
    "x86_64-pc-windows-msvc": ("3.11", "3.14"),
    "x86_64-manylinux_2_28": ("3.11", "3.14"),
    "aarch64-manylinux_2_28": ("3.11", "3.14"),
}


def pips_index() -> dict[str, str]:
    """The index that pip is set to use, if any, as a variable for uv, which reads no pip.conf."""
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    settings = dict(line.split("=", 1) for line in listed.splitlines())
    for section in (":env:", "install", "global"):
        if address := settings.get(f"{section}.index-url"):
            return {"UV_DEFAULT_INDEX": ast.literal_eval(address)}
    return {}


def resolves(platform: str, python: str, env: dict[str, str]) -> bool:
    # Unlike pip, uv evaluates markers for the target, and not for this machine.
    command = [find_uv_bin(), "pip", "compile", "--quiet", "pyproject.toml", "--extra=postgres"]
    command += ["--constraints=constraints.txt", "--only-binary=:all:", "--no-python-downloads"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    return subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL).returncode == 0


if __name__ == "__main__":
    env = pips_index() | dict(os.environ)
    targets = [(platform, python) for platform, both in PLATFORMS.items() for python in both]
    if failed := [" with Python ".join(each) for each in targets if not resolves(*each, env)]:
        sys.exit(f"Wheels are missing for {', '.join(failed)}")
