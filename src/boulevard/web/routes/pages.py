"""The addresses that people visit."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from sqlalchemy import select

from boulevard.deals.daily import DAILY
from boulevard.deals.levels import has_list, levels_of
from boulevard.rules.games import DEFAULT_GAME, GAMES
from boulevard.rules.notation import read_deal_number
from boulevard.store.tables import games
from boulevard.text import WORDS
from boulevard.web.dealer import Draft, current_game, linked_game
from boulevard.web.layouts import layout_of
from boulevard.web.preferences import settings_of
from boulevard.web.templating import render
from boulevard.web.views import opening_view
from boulevard.web.visitor import Anyone

router = APIRouter(include_in_schema=False)


@router.api_route("/healthz", methods=["GET", "HEAD"])
def health(visitor: Anyone) -> dict[str, str]:
    with visitor.engine.connect() as connection:
        connection.execute(select(games.c.id).limit(1))
    return {"status": "ok"}


@router.api_route("/", methods=["GET", "HEAD"])
@router.api_route("/{game}", methods=["GET", "HEAD"])
def table(
    request: Request,
    visitor: Anyone,
    game: str = DEFAULT_GAME,
    deal: str | None = None,
    is_open: Annotated[bool, Query(alias="open")] = False,
) -> Response:
    game = game.lower()
    if game not in GAMES:
        raise HTTPException(404)
    on_table = current_game(visitor, game)
    is_newcomer = isinstance(on_table, Draft)
    if deal is not None:
        on_table = linked_game(visitor, game, read_deal_number(deal), is_open)
    settings = settings_of(visitor)
    start = {
        "layout": layout_of(game),
        "newcomer": is_newcomer,
        "opening": opening_view(visitor, on_table, settings.autoplay),
        "settings": settings.model_dump(),
        "words": {topic: WORDS[topic] for topic in ("client", "levels", "ranks", "suits")},
    }
    levels = [*levels_of(game), *[DAILY] * has_list(game, DAILY)]
    response = render("table.html.jinja", game=game, levels=levels, settings=settings, start=start)
    if game != DEFAULT_GAME:  # The default's solver is loaded as the server starts.
        request.app.state.searches.get_ready("solver", game)
    visitor.renew_cookie(request, response)
    return response
