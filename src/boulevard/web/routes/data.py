"""A player's own data: bringing it to another device, exporting, importing and deleting it."""

import segno
from anyio import fail_after, to_process
from fastapi import APIRouter, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from starlette.requests import ClientDisconnect

from boulevard.rules.errors import BoulevardError
from boulevard.store.archive import read_archive, write_archive
from boulevard.store.merging import Belongings, merge_in_parts
from boulevard.store.players import forget, is_linked
from boulevard.store.transfers import LINK_MINUTES, accept_transfer, offer_transfer, unlink
from boulevard.text import say
from boulevard.web.bodies import Body
from boulevard.web.limits import LARGEST_FILE
from boulevard.web.pages import page, show_page, site_address
from boulevard.web.visitor import Anyone, Returning, Visitor

pages = APIRouter(include_in_schema=False)
router = APIRouter(prefix="/api")

_MOST_IMPORTS = 2  # At once: each may hold a large file in memory.
_IMPORT_MINUTES = 8


class Code(Body):
    code: str = Field(max_length=100)


@page(pages, "/data")
def your_data(visitor: Anyone) -> Response:
    linked = is_linked(visitor.engine, visitor.player)
    is_local = visitor.request.url.hostname in ("localhost", "127.0.0.1", "::1")
    facts = {"minutes": LINK_MINUTES, "largest": LARGEST_FILE}
    return show_page(visitor, "data", is_linked=linked, is_local=is_local, **facts)


@page(pages, "/transfer")
def arrival(visitor: Anyone) -> Response:
    """The code follows a #, so it reaches no log, and a link's preview cannot use it up."""
    return show_page(visitor, "transfer")


@router.post("/transfers")
def make_a_link(visitor: Returning) -> dict[str, str]:
    visitor.admit("links")
    link = f"{site_address(visitor)}/transfer#{offer_transfer(visitor.engine, visitor.player)}"
    return {"link": link, "qr": segno.make_qr(link).svg_inline(omitsize=True, light="#fff")}


@router.post("/transfers/accept")
def follow_a_link(link: Code, visitor: Returning) -> dict[str, str]:
    visitor.spend("links")
    accept_transfer(visitor.engine, link.code.strip(), visitor.player)
    return {}


@router.delete("/device")
def unlink_this_device(visitor: Returning, response: Response) -> dict[str, str]:
    unlink(visitor.engine, visitor.device, visitor.player)
    visitor.start_afresh(response)
    return {}


@router.get("/export")
def export_everything(visitor: Returning) -> Response:
    visitor.spend("files")
    return Response(
        write_archive(visitor.engine, visitor.player),
        headers={"Content-Disposition": 'attachment; filename="boulevard.json"'},
        media_type="application/json",
    )


@router.post("/import", max_body_size=LARGEST_FILE)
async def import_a_file(visitor: Returning) -> dict[str, str]:
    """The body is an exported file."""
    site = visitor.request.app.state
    await run_in_threadpool(visitor.spend, "files")
    if site.imports >= _MOST_IMPORTS:
        raise HTTPException(429, say("import.busy"), {"Retry-After": "30"})
    site.imports += 1
    try:
        with fail_after(_IMPORT_MINUTES * 60):
            content = await visitor.request.body()
            # Replaying years of games takes seconds of the GIL, which other players' moves need.
            arriving = await to_process.run_sync(read_archive, content, cancellable=True)
        added = await run_in_threadpool(_merge, visitor, arriving)
    except TimeoutError:
        raise BoulevardError(say("import.slow", minutes=_IMPORT_MINUTES)) from None
    except ClientDisconnect:
        raise HTTPException(400) from None
    finally:
        site.imports -= 1
    played = sum(saved.revision > 0 for saved in arriving.games)
    return {"message": say("import.done", added=added, known=played - added)}


@router.delete("/player")
def delete_everything(visitor: Returning, response: Response) -> dict[str, str]:
    player = visitor.player
    with visitor.engine.begin() as connection:
        forget(connection, player)
    visitor.start_afresh(response)
    return {"message": say("data.deleted")}


def _merge(visitor: Visitor, arriving: Belongings) -> int:
    visitor.admit()
    return merge_in_parts(visitor.engine, visitor.player, arriving)
