import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import boulevard
from boulevard.solver import compiled as compiling
from boulevard.solver import warm_up
from boulevard.solver.cache import cache_folder
from tests.cli import command as cli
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


def double(number):
    return 2 * number


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["empty", "cut short", "zeroed"],
)
def test_a_damaged_file_is_compiled_again_once(monkeypatch, tmp_path, files, damage):
    monkeypatch.setattr(compiling, "cache_folder", lambda: tmp_path)

    def is_loaded():
        function = compiling.compiled(double)
        assert function(21) == 42
        return bool(function.stats.cache_hits)

    assert not is_loaded()
    (mark := tmp_path / "twins-hints.ready").touch()
    [file] = tmp_path.rglob(files)
    file.write_bytes(damage(file.read_bytes()))
    assert [is_loaded(), is_loaded(), mark.exists()] == [False, True, False]


def test_solve_answers_after_a_crash_has_emptied_the_whole_cache(monkeypatch, tmp_path):
    warm_up()
    copy = shutil.copytree(cache_folder(), tmp_path / "compiled" / cache_folder().name)
    for file in copy.rglob("*.nb?"):
        file.write_bytes(b"")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert objects(cli.boulevard("solve", 2, "--json"))[0]["verdict"] == "winnable"
    assert any(file.stat().st_size for file in copy.rglob("*.nbc"))
