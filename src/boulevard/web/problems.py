"""Errors as replies: a sentence in JSON for the API, and a page for everything else."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from boulevard.rules.errors import BoulevardError
from boulevard.store.record import MovedOn
from boulevard.text import quote, say
from boulevard.web.templating import render


def explain_problems(app: FastAPI) -> None:
    @app.exception_handler(BoulevardError)
    async def refused(request: Request, error: BoulevardError) -> Response:
        return _problem(request, 409 if isinstance(error, MovedOn) else 400, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = quote(".".join(map(str, first["loc"][1:])) or first["loc"][0])
        return _problem(request, 422, f"{where}: {first['msg']}")

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        detail = say("server.not_found") if error.detail == "Not Found" else error.detail
        return _problem(request, error.status_code, detail, error.headers)

    @app.exception_handler(OperationalError)
    async def not_saved(request: Request, error: OperationalError) -> Response:
        logging.getLogger("uvicorn.error").error(say("server.no_database", cause=error.orig))
        return _problem(request, 503, say("server.not_saved"))


def _problem(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    return render("problem.html.jinja", status, headers, message=message)
