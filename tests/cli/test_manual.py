import re
from importlib import metadata

import pytest
from typer.main import get_command

from boulevard.cli import app
from tests.cli.command import boulevard

TOP = get_command(app)
COMMANDS = {"boulevard": TOP} | {f"boulevard {name}": it for name, it in TOP.commands.items()}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_a_section_that_names_its_options(pytestconfig, name):
    page = (pytestconfig.rootpath / "docs" / "commands.md").read_text("utf-8")
    sections = dict(re.findall(r"(?ms)^## `(.+?)`$(.*?)(?=^## |\Z)", page))
    options = {flag for it in COMMANDS[name].params for flag in it.opts if flag.startswith("--")}
    assert name in sections
    assert set(re.findall(r"(?m)^\| `(--[a-z-]+)", sections[name])) == options


def test_version_is_the_installed_one():
    assert boulevard("--version").stdout == f"Boulevard {metadata.version('boulevard')}\n"
