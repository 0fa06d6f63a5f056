"""Who is playing: an anonymous cookie, of which only a hash is ever stored."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from sqlalchemy import Engine

from boulevard.text import say

COOKIE = "boulevard"
_LIFETIME = 400 * 24 * 3600  # The longest that browsers allow.


@dataclass(frozen=True)
class Visitor:
    """A player, and the database that holds their games."""

    token: str
    engine: Engine

    @property
    def player(self) -> str:
        return hashlib.sha256(self.token.encode()).hexdigest()

    def renew_cookie(self, request: Request, response: Response) -> None:
        secure = request.url.scheme == "https"
        response.set_cookie(COOKIE, self.token, _LIFETIME, httponly=True, secure=secure)


def _token(request: Request) -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else None


async def _anyone(request: Request) -> Visitor:
    return Visitor(_token(request) or secrets.token_urlsafe(32), request.app.state.engine)


async def _returning(request: Request) -> Visitor:
    if not (token := _token(request)):
        raise HTTPException(401, say("server.no_cookie"))
    return Visitor(token, request.app.state.engine)


Anyone = Annotated[Visitor, Depends(_anyone)]
Returning = Annotated[Visitor, Depends(_returning)]
