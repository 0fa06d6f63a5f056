import os
import shutil
import subprocess
import sys
from pathlib import Path

import boulevard
from tests.cli.command import objects


def test_a_read_only_install_compiles_once_and_is_left_untouched(tmp_path):
    install, cache = tmp_path / "install", tmp_path / "cache"
    no_bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(boulevard.__file__).parent, install / "boulevard", ignore=no_bytecode)
    installed = set(install.rglob("*"))
    for path in installed:
        path.chmod(0o555)
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    env |= {"HOME": str(cache), "XDG_CACHE_HOME": str(cache), "PYTHONPATH": str(install)}

    def solve():
        command = [sys.executable, "-B", "-m", "boulevard", "solve", "2", "--json"]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        assert objects(done)[0]["verdict"] == "winnable"
        return done.stderr, {file: file.stat().st_mtime_ns for file in cache.rglob("*.nb?")}

    notice, compiled = solve()
    assert "Compiling" in notice
    assert compiled
    assert solve() == ("", compiled)
    # Permissions do not stop root, so look as well.
    assert set(install.rglob("*")) == installed


def test_asking_about_the_cache_does_not_load_numba():
    code = "import sys, boulevard.solver as s; s.is_compiled(); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
