"""Databases to test with. BOULEVARD_POSTGRES names the folder of PostgreSQL's programs."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
from sqlalchemy import select

from boulevard.store.tables import metadata

PROGRAMS = os.getenv("BOULEVARD_POSTGRES")
KINDS = ["sqlite", "postgresql"] if PROGRAMS else ["sqlite"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def everything_in(engine):
    """The rows of each table that has any."""
    with engine.connect() as connection:
        rows = {
            name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }
    return {name: found for name, found in rows.items() if found}


class Postgres:
    """A private PostgreSQL on loopback, gone when the block ends."""

    def __init__(self, *settings):
        self.port, self._folder = free_port(), Path(tempfile.mkdtemp(prefix="boulevard-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        own = (f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=")
        self._options = " ".join(f"-c {setting}" for setting in (*own, *settings))

    def new_database(self):
        name, server = f"test_{secrets.token_hex(6)}", f"player@127.0.0.1:{self.port}"
        with psycopg.connect(f"postgresql://{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql+psycopg://{server}/{name}"

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", self._options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb",
            "--username=player",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [Path(PROGRAMS, program), "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL, check=True
        )
