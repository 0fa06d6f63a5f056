"""Everything that players read. To translate it, translate the files in en/, keeping {names}."""

import tomllib
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

LANGUAGE = "en"
_FILES = sorted(Path(__file__).with_name(LANGUAGE).glob("*.toml"))
WORDS: dict[str, Any] = tomllib.loads("\n".join(file.read_text("utf-8") for file in _FILES))


def say(key: str, **values: object) -> str:
    """The sentence at a dotted `key`, with its {placeholders} filled in."""
    return _sentence(key).format(**values)


def quote(typed: str) -> str:
    """What someone typed, shortened and with control characters escaped, fit for a message."""
    return repr(typed if len(typed) <= 24 else typed[:24] + "…")


@cache
def _sentence(key: str) -> str:
    return str(reduce(getitem, key.split("."), WORDS))
