"""Copying a SQLite database while servers use it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from boulevard.rules.errors import BoulevardError
from boulevard.store.database import is_sqlite, read_url
from boulevard.text import say


def back_up(url: str | None, copy: Path) -> None:
    """Writes the database as of one moment. `copy` appears whole or not at all."""
    address = read_url(url, must_exist=True)
    if not is_sqlite(address):
        raise BoulevardError(say("cli.backup.postgres"))
    if copy.exists():
        raise BoulevardError(say("cli.exists", path=copy))
    if not copy.parent.is_dir():
        raise BoulevardError(say("cli.no_folder", path=copy.parent))
    handle, partial = tempfile.mkstemp(".partial", f"{copy.name}.", copy.parent)  # Private, too.
    os.close(handle)
    try:
        with (
            closing(sqlite3.connect(str(address.database))) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")  # One file, with nothing beside it.
        Path(partial).rename(copy)
    except sqlite3.Error as error:
        raise BoulevardError(say("cli.backup.failed", cause=error)) from None
    finally:
        Path(partial).unlink(missing_ok=True)
