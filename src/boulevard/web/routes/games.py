"""Dealing, playing and going back to games."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from boulevard.deals.levels import read_level
from boulevard.rules.games import DEFAULT_GAME, rules_of
from boulevard.rules.notation import read_deal_number
from boulevard.store.games import SavedGame, reopen_game
from boulevard.store.record import record
from boulevard.web.dealer import Draft, GameId, Name, new_game, own_game, usual_level
from boulevard.web.preferences import settings_of
from boulevard.web.views import as_reply, opening_view, outlook_view
from boulevard.web.visitor import Returning, Visitor

router = APIRouter(prefix="/games")

Action = Annotated[str, Field(pattern=r"^[a-z0-9 -]+$", max_length=2000)]


class NewGame(BaseModel):
    game: Name = DEFAULT_GAME
    level: Name | None = None
    """By default, the level last played."""
    day: date | None = None
    """The date of a daily deal. It takes the place of a level."""
    deal: Annotated[str, Field(max_length=100)] | int | None = None
    """A deal number, which may be as typed. It takes the place of a level."""
    open: bool = False


class Report(BaseModel):
    """What the player has done since the last revision that the page heard of."""

    revision: int = Field(ge=0, le=2**31)
    actions: list[Action] = Field(max_length=500)
    played_ms: int = Field(0, ge=0, lt=10**12, alias="playedMs")
    autoplay: bool = False
    draft: Draft | None = None


@router.post("")
def deal_a_game(wish: NewGame, visitor: Returning) -> Response:
    game = rules_of(wish.game).name
    wanted: str | int | date
    if wish.deal is not None:
        wanted = read_deal_number(str(wish.deal))
    else:
        wanted = wish.day or read_level(wish.level or usual_level(visitor, game))
    return _opening(visitor, new_game(visitor, game, wanted, wish.open))


@router.post("/{game_id}/actions")
def report_actions(
    game_id: GameId, report: Report, visitor: Returning, request: Request
) -> Response:
    saved = own_game(visitor, game_id, report.draft, save=bool(report.actions))
    if report.actions or saved.revision:
        saved = record(visitor.engine, saved, report.revision, report.actions, report.played_ms)
    if report.actions:
        request.app.state.searches.cancel(game_id)
    return as_reply(outlook_view(saved, report.autoplay))


@router.post("/{game_id}/resume")
def go_back_to_a_game(game_id: GameId, visitor: Returning) -> Response:
    saved = own_game(visitor, game_id)
    reopen_game(visitor.engine, saved)
    return _opening(visitor, saved)


def _opening(visitor: Visitor, saved: SavedGame) -> Response:
    return as_reply(opening_view(visitor, saved, settings_of(visitor).autoplay))
