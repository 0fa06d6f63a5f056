"""The application: its routes, and what wraps them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from sqlalchemy import Engine

from boulevard.rules.games import DEFAULT_GAME
from boulevard.web.assets import STATIC_PATH, Assets
from boulevard.web.problems import explain_problems
from boulevard.web.routes import advice, games, pages, settings
from boulevard.web.safety import SafetyHeaders, refuse_other_sites
from boulevard.web.searches import Searches

LARGEST_BODY = 64 * 1024


def create_app(engine: Engine, hosts: Sequence[str] = ("*",)) -> FastAPI:
    """The site, on a migrated database, answering only to the names in `hosts`."""
    app = FastAPI(
        title="Boulevard",
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both documentation pages load scripts from other sites.
        redoc_url=None,
        max_body_size=LARGEST_BODY,
        lifespan=_with_solver,
    )
    app.state.engine, app.state.searches = engine, Searches()
    app.mount(STATIC_PATH, Assets())
    for router in (advice.router, games.router, settings.router):
        app.include_router(router, prefix="/api", dependencies=[Depends(refuse_other_sites)])
    app.include_router(pages.router)
    explain_problems(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    app.add_middleware(SafetyHeaders)
    return app


@asynccontextmanager
async def _with_solver(app: FastAPI) -> AsyncIterator[None]:
    app.state.searches.get_ready("solver", DEFAULT_GAME)
    yield
