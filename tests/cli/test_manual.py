import re
import shlex
from importlib import metadata
from pathlib import Path

import pytest
from typer.main import get_command

from boulevard.cli import app
from tests.cli.command import boulevard

ROOT = Path(__file__).parents[2]
TOP = get_command(app)
COMMANDS = {"boulevard": TOP} | {f"boulevard {name}": it for name, it in TOP.commands.items()}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_a_section_that_names_its_options(name):
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    sections = dict(re.findall(r"(?ms)^## `(.+?)`$(.*?)(?=^## |\Z)", page))
    options = {flag for it in COMMANDS[name].params for flag in it.opts if flag.startswith("--")}
    assert name in sections
    assert set(re.findall(r"(?m)^\| `(--[a-z-]+)", sections[name])) == options


def test_version_is_the_installed_one():
    assert boulevard("--version").stdout == f"Boulevard {metadata.version('boulevard')}\n"


def examples():
    for page in sorted(ROOT.glob("docs/*.md")):
        for block in re.findall(r"(?s)```console\n(.*?)```", page.read_text("utf-8")):
            yield from re.findall(r"(?m)^\$ boulevard (.*)\n((?:[^$].*\n)*)", block)


@pytest.mark.parametrize(("arguments", "output"), [*examples()], ids=lambda text: text[:24])
def test_each_example_prints_what_the_manual_shows(arguments, output):
    def untimed(text):
        return re.sub(r'"ms": [0-9.]+', "", text)

    assert untimed(boulevard(*shlex.split(arguments)).stdout) == untimed(output)


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                anchors = [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
                assert anchor in anchors, (page.name, file)
