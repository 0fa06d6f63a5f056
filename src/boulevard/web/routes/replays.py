"""Replays. A link holds the deal and the moves themselves, and nothing of its maker's."""

from fastapi import APIRouter, Response
from pydantic import Field

from boulevard.play.game import Game
from boulevard.rules.errors import BoulevardError
from boulevard.rules.games import deal
from boulevard.rules.notation import read_position
from boulevard.store.snapshots import line_that_counts
from boulevard.text import say
from boulevard.web.bodies import Body, DealNumber, GameId, Name
from boulevard.web.dealer import Draft, own_game
from boulevard.web.views import LONGEST_FILM, as_reply, film_view
from boulevard.web.visitor import Returning

router = APIRouter(prefix="/api")


class Replay(Body):
    game: Name
    deal: DealNumber
    open: bool = False
    moves: str = Field(max_length=60_000)
    """With full stops between, as in the link."""


class LinkWanted(Body):
    draft: Draft | None = None


@router.post("/games/{game_id}/link")
def link_to_replay(game_id: GameId, wanted: LinkWanted, visitor: Returning) -> dict[str, str]:
    saved = own_game(visitor, game_id, wanted.draft)
    with visitor.solver_time():
        line = _not_too_long(line_that_counts(saved))
    link = f"/{saved.game}?deal={saved.deal}{'&open=1' * saved.open}"
    return {"link": f"{link}#replay={'.'.join(line)}" if line else link}


@router.post("/replays")
def film_of_replay(replay: Replay, visitor: Returning) -> Response:
    line = _not_too_long(replay.moves.lower().replace(".", " ").split())
    with visitor.solver_time():
        read_position(f"{replay.deal} | {' '.join(line)}", replay.game)  # Names any bad move.
        game = Game.begin(deal(replay.deal, replay.game))
        return as_reply(film_view(game, line, replay.open))


def _not_too_long(line: list[str]) -> list[str]:
    if len(line) > LONGEST_FILM:
        raise BoulevardError(say("server.long_film", limit=LONGEST_FILM))
    return line
