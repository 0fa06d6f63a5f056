"""`boulevard serve`: the game, in the browser."""

import os
import sys
from typing import Annotated

import typer

from boulevard.cli.output import printable
from boulevard.text import say


def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            "--port",
            metavar="PORT",
            min=0,
            max=65535,
            help="The port to listen on. By default 8052, or the next one that is free.",
        ),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            "--database",
            metavar="URL",
            help="Where games are saved, as SQLAlchemy spells it. By default a SQLite file in"
            " your data folder.",
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the browser.")
    ] = False,
) -> None:
    """Start the game and open the browser."""
    from boulevard.web import server

    def ready(url: str) -> None:
        print(say("cli.serving", url=printable(url)), flush=True)
        if not no_browser:
            _open_browser(url)

    server.serve(host, port, database, ready)


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    # With no desktop, Python would start a text browser over the top of this terminal.
    if sys.platform != "linux" or any(map(os.getenv, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))):
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
