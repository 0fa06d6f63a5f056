"""Running the site."""

import errno
import gc
import ipaddress
import re
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI

from boulevard.rules.errors import BoulevardError
from boulevard.store.database import open_database
from boulevard.text import quote, say
from boulevard.web.app import create_app
from boulevard.web.mail import Mailer

DEFAULT_PORTS = range(8052, 8072)
_GRACE_SECONDS = 10


@dataclass(frozen=True)
class Hosting:
    host: str = "127.0.0.1"
    port: int | None = None
    database: str | None = None
    domains: Sequence[str] = ()
    """The names that the public knows the site by."""
    proxies: Sequence[str] = ()
    """The addresses whose forwarded headers are believed."""
    mailer: Mailer | None = None


def serve(hosting: Hosting, ready: Callable[[str], None]) -> None:
    """Serves until interrupted, calling `ready` with the site's address once it is listening."""
    host, port = hosting.host, hosting.port
    domains, proxies = [*map(_read_domain, hosting.domains)], [*map(_read_proxy, hosting.proxies)]
    with _listen(host, DEFAULT_PORTS if port is None else range(port, port + 1)) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        hosts = ["localhost", "127.0.0.1", "[::1]", name, *domains]
        engine = open_database(hosting.database)
        app = create_app(engine, hosts if address.is_loopback or domains else ["*"], hosting.mailer)
        ready(f"http://{name}:{port}/")
        run(app, listener, proxies)
        engine.dispose()


def run(app: FastAPI, listener: socket.socket, proxies: Sequence[str] = ()) -> None:
    """On Ctrl+C or SIGTERM, answers the requests under way and returns."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),  # Uvicorn would believe anything on loopback.
        forwarded_allow_ips=list(proxies),
        timeout_keep_alive=75,  # Longer than a proxy's, and than a player's pause for thought.
        timeout_graceful_shutdown=_GRACE_SECONDS,
        ws="none",
    )
    # Each collection stops every player, so keep the young ones small and the full ones rare.
    gc.freeze()
    gc.set_threshold(5_000, 4, 50)
    sys.setswitchinterval(0.0005)  # A commit needs the GIL several times, from a busy event loop.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # Uvicorn shuts down cleanly, then raises the signal again.
        uvicorn.Server(config).run([listener])


def _read_domain(typed: str) -> str:
    """A host name, from that or from the site's address."""
    found = re.fullmatch(r"(?:https?://)?([a-z0-9.-]+)(?::\d+)?/?", typed.strip().lower())
    if not found:
        raise BoulevardError(say("server.bad_domain", typed=quote(typed)))
    return found[1]


def _read_proxy(typed: str) -> str:
    try:
        return str(ipaddress.ip_network(typed.strip(), strict=False))
    except ValueError:
        raise BoulevardError(say("server.bad_proxy", typed=quote(typed))) from None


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
