"""Everything that players read, kept in en.toml so that it can be translated."""

import tomllib
from pathlib import Path
from typing import Any

WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("en.toml").read_text("utf-8"))


def say(key: str, **values: object) -> str:
    """The sentence at a dotted `key`, with its {placeholders} filled in."""
    found: Any = WORDS
    for part in key.split("."):
        found = found[part]
    return str(found).format(**values)


def quote(typed: str) -> str:
    """What someone typed, shortened and with control characters escaped, fit for a message."""
    return repr(typed if len(typed) <= 24 else typed[:24] + "…")
