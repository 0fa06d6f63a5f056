"""Hints, verdicts, rewinds, and the films of "Show me" and of a review."""

from dataclasses import asdict
from functools import partial
from threading import Event
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from boulevard.play.game import Game
from boulevard.rules.errors import BoulevardError
from boulevard.solver.advice import Adviser
from boulevard.solver.cache import Part
from boulevard.solver.families import careful_move
from boulevard.store.games import SavedGame, note_help
from boulevard.store.record import MovedOn
from boulevard.store.snapshots import game_of
from boulevard.text import say
from boulevard.web.bodies import Body, GameId
from boulevard.web.dealer import Draft, keep_game, own_game
from boulevard.web.positions import Json
from boulevard.web.searches import Searches
from boulevard.web.views import LONGEST_FILM, as_reply, film_view
from boulevard.web.visitor import Returning, Visitor

router = APIRouter(prefix="/api")

SECONDS = 3.0

Question = Literal["verdict", "hint", "fair-hint", "show", "rewind", "review"]


class Query(Body):
    question: Question
    revision: int
    draft: Draft | None = None


@router.post("/games/{game_id}/advice")
async def advise(game_id: GameId, query: Query, visitor: Returning) -> Response:
    """Replies 202 while the solver is being compiled, so that the page can say so."""
    searches: Searches = visitor.request.app.state.searches
    saved = await run_in_threadpool(_asked_about, visitor, game_id, query)
    part: Part = "hints" if query.question == "fair-hint" else "solver"
    if not await run_in_threadpool(searches.is_ready, part, saved.game, 0.1):
        return as_reply({"compiling": True}, 202)
    view, advised = await searches.run(
        game_id, query.question, partial(_answer, visitor, saved, query.question)
    )
    kind = "verdicts" if query.question in ("verdict", "review") else "hints"
    if view.get("chance") != "not_sure" and (kind not in saved.helped or advised != saved.advised):
        await run_in_threadpool(note_help, visitor.engine, saved, kind, advised)
    return as_reply(view)


def _asked_about(visitor: Visitor, game_id: str, query: Query) -> SavedGame:
    saved = own_game(visitor, game_id, query.draft)
    if saved.revision != query.revision:
        raise MovedOn(say("client.moved_on"))
    if query.question == "review" and game_of(saved).step.count > LONGEST_FILM:
        raise BoulevardError(say("server.long_film", limit=LONGEST_FILM))
    visitor.spend("solver", 0)
    if not saved.revision:
        keep_game(visitor, saved)  # So that the help is on record when they do move.
    return saved


def _answer(
    visitor: Visitor, saved: SavedGame, question: Question, cancel: Event
) -> tuple[Json, str]:
    """What to reply, and the line that later hints should keep to."""
    with visitor.solver_time():
        game = game_of(saved)
        if question == "fair-hint":
            return {"move": careful_move(game.position)}, saved.advised
        adviser = Adviser(game, SECONDS, cancel, saved.advised.split())
        advice = adviser.slip() if question in ("rewind", "review") else adviser.chance()
        view: Json = {"chance": advice.chance, "slip": advice.slip and asdict(advice.slip)}
        if question == "hint" and advice.win:
            view["move"] = advice.win[0]
        elif question == "show" and advice.win:
            view["film"] = film_view(game, advice.win, saved.open)
        elif question == "review":
            view["film"] = film_view(Game.begin(game.start), game.line, saved.open)
        return view, " ".join(adviser.advised)
