"""Simulated pages: they send what the real one sends, cheaply enough to run by the hundred."""

import asyncio
import secrets
import zlib
from itertools import count, cycle

from pydantic_core import from_json, to_json

import boulevard
from boulevard.deals.levels import deals_of
from tests.lines import Line

_ADDRESSES = (f"127.1.{n // 250 % 250}.{n % 250 + 1}" for n in count())


def winning_lines(game, most):
    """An endless supply of real games, each on a different deal until `most` have been played."""
    deals = (deals_of(game, "easy") + deals_of(game, "medium"))[:most]
    return cycle([Line(n, boulevard.solve(boulevard.deal(n, game)).moves, game) for n in deals])


class Page:
    """One player's connection, from a loopback address of their own."""

    @classmethod
    async def open(cls, port):
        page = cls()
        page._reader, page._writer = await asyncio.open_connection(
            "127.0.0.1", port, local_addr=(next(_ADDRESSES), 0)
        )
        page._headers = (
            f"Host: localhost\r\nCookie: boulevard={secrets.token_urlsafe(32)}\r\n"
            "Content-Type: application/json\r\nAccept-Encoding: gzip\r\n"
        )
        return page

    def close(self):
        self._writer.close()

    async def post(self, path, **fields):
        body = to_json(fields)
        head = f"POST {path} HTTP/1.1\r\n{self._headers}Content-Length: {len(body)}\r\n\r\n"
        self._writer.write(head.encode() + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        assert head[9:10] == b"2", head + body
        return from_json(zlib.decompress(body, 31) if b"content-encoding" in head else body)

    async def deal(self, line, moves=0):
        opening = await self.post("/api/games", game=line.game, deal=line.deal)
        self.line, self.id, self._outlook = line, opening["id"], opening["outlook"]
        self._table_of = {}
        for first in range(0, moves, 500):
            await self.report(*line.moves[first:moves][:500])

    async def report(self, *actions):
        sent, had = self._outlook["positions"], self._table_of
        keys = (prospect[1] for prospect in self._outlook["prospects"])
        self._table_of = {key: had.get(key) or sent[key]["table"] for key in keys}
        known = " ".join({*self._table_of, *self._table_of.values()})
        revision = self._outlook["revision"]
        self._outlook = await self.post(
            f"/api/games/{self.id}/actions", revision=revision, actions=actions, known=known
        )

    async def move(self, lines=None):
        """Makes the next move, after dealing the next of `lines` if this game is over."""
        if self._outlook["revision"] == len(self.line.moves):
            await self.deal(next(lines))
        await self.report(self.line.moves[self._outlook["revision"]])

    async def ask(self, question):
        query = {"question": question, "revision": self._outlook["revision"]}
        while "compiling" in await self.post(f"/api/games/{self.id}/advice", **query):
            pass
