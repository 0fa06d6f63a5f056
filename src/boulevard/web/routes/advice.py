"""Hints, verdicts, rewinds, and the films of "Show me" and of a review."""

from dataclasses import asdict
from threading import Event
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from boulevard.play.game import Game
from boulevard.rules.errors import BoulevardError
from boulevard.solver.advice import Adviser
from boulevard.solver.cache import Part
from boulevard.solver.families import careful_move
from boulevard.store.games import SavedGame, note_help
from boulevard.store.record import MovedOn
from boulevard.store.snapshots import game_of
from boulevard.text import say
from boulevard.web.dealer import Draft, GameId, own_game
from boulevard.web.searches import Searches
from boulevard.web.views import Json, as_reply, film_view
from boulevard.web.visitor import Returning, Visitor

router = APIRouter()

SECONDS = 3.0
LONGEST_REVIEW = 3000  # Moves. Only Klondike, with its endless passes, can reach it.

Question = Literal["verdict", "hint", "fair-hint", "show", "rewind", "review"]


class Query(BaseModel):
    question: Question
    revision: int
    draft: Draft | None = None


@router.post("/games/{game_id}/advice")
async def advise(game_id: GameId, query: Query, visitor: Returning, request: Request) -> Response:
    """Replies 202 while the solver is being compiled, so that the page can say so."""
    searches: Searches = request.app.state.searches
    saved = await run_in_threadpool(_asked_about, visitor, game_id, query)
    part: Part = "hints" if query.question == "fair-hint" else "solver"
    if not await run_in_threadpool(searches.is_ready, part, saved.game, 0.1):
        return as_reply({"compiling": True}, 202)
    view = await searches.run(
        game_id, query.question, lambda cancel: _answer(saved, query.question, cancel)
    )
    kind = "verdicts" if query.question in ("verdict", "review") else "hints"
    if view.get("chance") != "not_sure" and kind not in saved.helped:
        await run_in_threadpool(note_help, visitor.engine, saved, kind)
    return as_reply(view)


def _asked_about(visitor: Visitor, game_id: str, query: Query) -> SavedGame:
    saved = own_game(visitor, game_id, query.draft)
    if saved.revision != query.revision:
        raise MovedOn(say("client.moved_on"))
    if query.question == "review" and game_of(saved).step.count > LONGEST_REVIEW:
        raise BoulevardError(say("server.long_review", limit=LONGEST_REVIEW))
    return saved


def _answer(saved: SavedGame, question: Question, cancel: Event) -> Json:
    game = game_of(saved)
    if question == "fair-hint":
        return {"move": careful_move(game.position)}
    adviser = Adviser(game, SECONDS, cancel)
    advice = adviser.slip() if question in ("rewind", "review") else adviser.chance()
    view: Json = {"chance": advice.chance, "slip": advice.slip and asdict(advice.slip)}
    if question == "hint" and advice.win:
        view["move"] = advice.win[0]
    elif question == "show" and advice.win:
        view["film"] = film_view(saved, game, advice.win)
    elif question == "review":
        view["film"] = film_view(saved, Game.begin(game.start), game.line)
    return view
