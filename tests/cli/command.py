"""Runs `boulevard` in a process of its own, as a user does."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "boulevard"]


def boulevard(*arguments, stdin="", encoding="utf-8", cwd=None):
    styling = ("FORCE_COLOR", "TTY_COMPATIBLE")
    env = {name: value for name, value in os.environ.items() if name not in styling}
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding=encoding,
        env=env | {"PYTHONIOENCODING": encoding},
        cwd=cwd,
        timeout=120,
    )
    assert "Traceback" not in done.stderr
    return done


def objects(done):
    """What a run with --json printed."""
    return [json.loads(line) for line in done.stdout.splitlines()]
