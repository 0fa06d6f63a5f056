"""Running the site."""

import errno
import gc
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from boulevard.rules.errors import BoulevardError
from boulevard.store.database import open_database
from boulevard.text import say
from boulevard.web.app import create_app

DEFAULT_PORTS = range(8052, 8072)


def serve(host: str, port: int | None, database: str | None, ready: Callable[[str], None]) -> None:
    """Serves until interrupted, calling `ready` with the site's address once it is listening."""
    with _listen(host, DEFAULT_PORTS if port is None else range(port, port + 1)) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        hosts = ["localhost", "127.0.0.1", "[::1]", name] if address.is_loopback else ["*"]
        engine = open_database(database)
        config = uvicorn.Config(create_app(engine, hosts), log_level="warning", server_header=False)
        gc.set_threshold(50_000)  # Positions are many, and make no cycles to collect.
        ready(f"http://{name}:{port}/")
        # Uvicorn shuts down cleanly on Ctrl+C, then raises it again.
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        engine.dispose()


def _listen(host: str, ports: range) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, ports[0]), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and len(ports) > 1:
            return _listen(host, ports[1:])
        problem = say("server.no_port", host=host, port=ports[0], cause=error.strerror)
        raise BoulevardError(problem) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
